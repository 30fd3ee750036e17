import { POUND, type Good, type Kind, type Measure } from "../../rules/encumbrance/goods.js";
import { asListed } from "../../rules/encumbrance/weigh.js";
import { numberAt, textAt, valueAt } from "../paths.js";
import { sizeOf } from "../size.js";
import { coinGood, coinsIn, goodFrom, isSet, RATES, within, type Reader } from "./reader.js";

const KINDS: Record<string, Kind> = {
  weapon: "weapon",
  equipment: "gear",
  consumable: "gear",
  loot: "gear",
  implant: "gear",
  container: "container",
  valuable: "treasure",
};
const BY_SIZE: Record<string, number> = {
  fine: 0.1,
  dim: 0.1,
  tiny: 0.1,
  sm: 0.5,
  lg: 2,
  huge: 5,
  grg: 8,
  col: 12,
};

/** What pf1 and D35E have in common. Both keep pounds. */
function goodOf(item: object, index: number, weightPath: string): Good | undefined {
  const type = textAt(item, "type") ?? "";
  const sort = textAt(item, "system.equipmentType") ?? textAt(item, "system.subType") ?? "armor";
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

export const pf1Goods: Reader = (actor, setting) => {
  const units = setting("weightUnits") ?? "default";
  const measure: Measure =
    (units === "default" ? setting("units") : units) === "metric" ? { unit: "kg", pounds: 2 } : POUND;
  const perPound = Number(setting("coinWeight") ?? 50);
  const coin = perPound && 1 / perPound / measure.pounds;
  const coins = (owner: unknown) => coinsIn(valueAt(owner, "system.currency"), coin, RATES);

  const goodsOf = (item: object, index: number): Good[] => {
    const good = goodOf(item, index, "system.weight.value");
    if (!good) return [];
    good.listed &&= good.listed / measure.pounds;
    const size = isSet(item, "resizing") ? sizeOf(valueAt(actor, "system")) : textAt(item, "system.size");
    if (good.kind === "armour" || good.kind === "weapon")
      good.weight = (good.listed ?? 0) * (BY_SIZE[size ?? ""] ?? 1);
    if (good.kind !== "container") return [good];
    const less = (key: string) => numberAt(item, `system.weight.reduction.${key}`) ?? 0;
    good.relief = { share: less("percent") / 100, amount: less("value") / measure.pounds };
    // Contents go with their container, whatever their own flag says.
    const contents = Object.values(valueAt(item, "system.items") ?? {}).flatMap(goodsOf);
    return [
      good,
      ...within(good, [...contents, ...coins(item)]).map((inner) => ({ ...inner, setDown: false })),
    ];
  };
  const goods = [...[...(actor.items ?? [])].flatMap(goodsOf), ...coins(actor)];
  return {
    ...measure,
    goods,
    coin: coinGood("gp", 1, coin, RATES),
    rates: RATES,
    counting: asListed(measure),
  };
};

export const d35eGoods: Reader = (actor) => {
  const goods = [...(actor.items ?? [])].flatMap((item, index) => {
    const good = goodOf(item, index, "system.weight");
    if (!good) return [];
    good.containerId = textAt(item, "system.containerId");
    good.equipped = isSet(item, "equipped");
    if (isSet(item, "bagOfHoldingLike")) good.relief = { share: 1 };
    if (isSet(item, "containerWeightless") || (good.equipped && isSet(item, "equippedWeightless")))
      good.weight = 0;
    return [good];
  });
  goods.push(...coinsIn(valueAt(actor, "system.currency"), 1 / 50, RATES));
  return { ...POUND, goods, coin: coinGood("gp", 1, 1 / 50, RATES), rates: RATES, counting: asListed(POUND) };
};
