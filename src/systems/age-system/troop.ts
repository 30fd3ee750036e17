import { numberAt, textAt } from "../paths.js";
import { itemsOf } from "../readings.js";
import { partFrom, strikeFrom, type TroopReader } from "../troop.js";
import { attacksOf } from "./values.js";

/** The game measures in yards or metres, which it treats alike. */
const feetAt = (root: unknown, path: string) => {
  const yards = numberAt(root, path);
  return yards && yards * 3;
};

export const troop: TroopReader = {
  criticals: "none",
  read(actor) {
    const { system } = actor;
    const weapons = itemsOf(actor, "weapon");
    const [impact = 0, ballistic = 0, toughness = 0] = ["impact", "ballistic", "toughness.total"].map((key) =>
      numberAt(system, `armor.${key}`),
    );
    // Which of these count, and against what, depends on the world's health system.
    const isPlain = toughness <= 0 && (ballistic === 0 || ballistic === impact);
    return {
      hp: numberAt(system, "health.max"),
      speeds: { walk: feetAt(system, "speed.total") },
      routines: attacksOf(actor).map((attack, i) =>
        strikeFrom(attack, {
          parts: partFrom(attack.damage, [textAt(weapons[i], "system.dmgSource") ?? "impact"]),
          increment: feetAt(weapons[i], "system.range"),
          reload: ["majorAction", "d6minor"].includes(textAt(weapons[i], "system.reload") ?? ""),
        }),
      ),
      dr: impact,
      bypass: impact ? "penetrating" : "",
      unsure: isPlain
        ? []
        : [{ about: "defences", quote: `${impact}I/${ballistic}B, Toughness ${toughness}` }],
      leftOut: itemsOf(actor, "talent", "power").map((item) => textAt(item, "name") ?? ""),
    };
  },
};
