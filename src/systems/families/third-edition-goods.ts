// What the goods of Pathfinder 1e and D&D 3.5 have in common. Both keep pounds.
import { POUND, type Good, type Kind } from "../../rules/encumbrance/goods.js";
import { slowedByAThird } from "../../rules/encumbrance/rulesets.js";
import type { Carrier } from "../inventory/carrier.js";
import type { Goods } from "../inventory/goods.js";
import { fieldAt, goodReader, isSet, type Holder } from "../inventory/reader.js";
import { numberAt, textAt, valueAt } from "../paths.js";

const KINDS: Record<string, Kind> = {
  weapon: "weapon",
  equipment: "gear",
  consumable: "gear",
  loot: "gear",
  implant: "gear",
  container: "container",
  valuable: "treasure",
};
const quantity = "system.quantity";
const goodFrom = goodReader({ quantity, price: "system.price", identified: "system.identified" });

export function goodOf(item: object, index: number, weightPath: string, sortPath: string): Good | undefined {
  const type = textAt(item, "type") ?? "";
  const sort = textAt(item, sortPath) ?? textAt(item, "system.subType") ?? "armor";
  const isArmour = type === "equipment" && /armor|shield/.test(sort);
  const kind = isArmour ? "armour" : /treasure|tradeGoods/.test(sort) ? "treasure" : KINDS[type];
  if (!kind || !KINDS[type]) return undefined;
  return {
    ...goodFrom(item, index, kind, valueAt(item, weightPath), POUND),
    equipped: /weapon|equipment|implant/.test(type) && valueAt(item, "system.equipped") !== false,
    setDown: valueAt(item, "system.carried") === false,
    magical: !!(
      numberAt(item, "system.enh") ||
      numberAt(item, "system.armor.enh") ||
      numberAt(item, "system.cl")
    ),
  };
}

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

export const thirdEditionGoods: Omit<Goods, "read" | "weight"> = {
  ruleset: () => ({ id: "d20", isApplied: true }),
  showsTenths: true,
  bearsOnLoad: /"(currency|str|size|land)"/,
  thingType: "loot",
  stashType: "npc",
  quantityPath: () => quantity,
  carried: "system.carried",
  stowed: { "system.equipped": false },
  coinField: (actor, coin) => fieldAt(actor, `system.currency.${coin}`),
};
