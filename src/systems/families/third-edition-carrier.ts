import { slowedByAThird } from "../../rules/encumbrance/rulesets.js";
import type { Carrier } from "../inventory/carrier.js";
import { isSet, type Holder } from "../inventory/reader.js";
import { numberAt, textAt } from "../paths.js";

/** `isTotalLive` is false where the system saves its total, which can then be out of date. */
export function carrierOf(actor: Holder, size: string | undefined, isTotalLive: boolean): Carrier {
  const at = (path: string) => numberAt(actor, `system.attributes.${path}`);
  const [base = 30, now = base] = [at("speed.land.base"), at("speed.land.total")];
  const limits = ["light", "medium", "heavy", "carry"].map((level) => at(`encumbrance.levels.${level}`));
  const carried = at("encumbrance.carriedWeight");
  const isPast = (level: number) => (carried ?? 0) > (limits[level] ?? Infinity);
  // Armour slows as a load does, and the two do not add up.
  const isArmoured = [...(actor.items ?? [])].some(
    (item) =>
      isSet(item, "system.equipped") &&
      /(medium|heavy)Armor/.test(textAt(item, "system.equipmentSubtype") ?? ""),
  );
  const slowed = isPast(2) ? slowedByAThird(base) : isPast(0) || isArmoured ? now : slowedByAThird(now);
  const unhindered = at("speed.land.unhindered") ?? Math.max(base, now);
  const free = isArmoured ? slowed : isPast(0) ? unhindered : now;
  return {
    strength: numberAt(actor, "system.abilities.str.total") ?? numberAt(actor, "system.abilities.str.value"),
    size,
    speed: { free, now, scale: "round", field: { path: "system.attributes.speed.land.base" } },
    own: { total: isTotalLive ? carried : undefined, limits: { d20: limits }, slowed },
  };
}
