import type { Effects } from "../game-system.js";
import { numberAt, textAt, valueAt } from "../paths.js";

/**
 * The system's tracker holds on to every timed effect and aura that is prepared, and later tries to delete it. It
 * ignores one without an end, but drops any other of the same id, so the copy gets an id of its own.
 */
function untracked(item: object): object[] {
  if (textAt(item, "type") !== "effect") return [item];
  if (valueAt(item, "system.expired") === true) return [];
  const copy = JSON.parse(JSON.stringify(item)) as object;
  Object.assign(valueAt(copy, "system") ?? {}, {
    duration: { value: -1, unit: "unlimited", expiry: null, sustained: false },
  });
  Reflect.deleteProperty(valueAt(copy, "flags.pf2e") ?? {}, "aura");
  return [{ ...copy, _id: [...(textAt(item, "_id") ?? "")].reverse().join("") }];
}

export const effects: Effects = {
  hitPointItem: (value) => ({
    type: "effect",
    system: { rules: [{ key: "FlatModifier", selector: "hp", value }], tokenIcon: { show: false } },
  }),
  secondsLeft: (item) => numberAt(item, "remainingDuration.remaining"),
  untracked: (items) => items.flatMap(untracked),
};
