// Game systems that list weights and add nothing up, and any that the kit does not know.
import { COINS, POUND, type ByCoin, type Coin, type Kind, worthOf } from "../../rules/encumbrance/goods.js";
import { numberAt, textAt, valueAt } from "../paths.js";
import { coinGood, goodFrom, isSet, METALS, RATES, type Holder, type Reader } from "./reader.js";

const ARMOUR = /\b(armou?r|shield|buckler|helm(et)?)\b|mail\b|^(leather|ring|chain|plate)$/i;
const WEAPON =
  /(sword|axe|bow|staff|hammer|club|mace|spear|javelin|dagger|dart|rapier|flail|sling|arrow|bolt)s?\b/i;

function kindOf(item: object): Kind {
  const type = textAt(item, "type") ?? "";
  // A scroll of lightning bolt is no bolt.
  const name = (textAt(item, "name") ?? "").replace(/ of .*/i, "");
  if (/armou?r|shield/.test(type)) return "armour";
  return /weapon/.test(type) || WEAPON.test(name) ? "weapon" : ARMOUR.test(name) ? "armour" : "gear";
}

export const weightPath = (item: unknown): string =>
  valueAt(item, "system.weight") instanceof Object ? "system.weight.value" : "system.weight";

/** Where a sheet has a field for this kind of coin, among the places that game systems use. */
export function coinPath(actor: Holder, coin: Coin): string | undefined {
  const places = [`currency.${coin}`, `treasure.${coin}`, coin, `attributes.${coin}.value`];
  return [...places, `attributes.${METALS[COINS.indexOf(coin)]}.value`]
    .map((place) => `system.${place}`)
    .find((path) => valueAt(actor, path) === null || numberAt(actor, path) !== undefined);
}

export const plainGoods =
  (rates: ByCoin = RATES): Reader =>
  (actor) => {
    const goods = [...(actor.items ?? [])].flatMap((item, index) => {
      const weight = valueAt(item, weightPath(item));
      if (weight === undefined) return [];
      const good = goodFrom(item, index, kindOf(item), weight, POUND);
      good.value ||= worthOf(
        Object.fromEntries(COINS.map((coin) => [coin, numberAt(item, `system.${coin}`)])),
        rates,
      );
      // With no flag to say otherwise, armour and weapons are in use.
      const hasFlag = (valueAt(item, "system.equipped") ?? valueAt(item, "system.equiped")) !== undefined;
      good.equipped ||= hasFlag ? isSet(item, "equiped") : good.kind === "armour" || good.kind === "weapon";
      return [good];
    });
    for (const coin of COINS) {
      const count = rates[coin] && numberAt(actor, coinPath(actor, coin) ?? "");
      if (count) goods.push(coinGood(coin, count, 0.1, rates));
    }
    return { ...POUND, goods, rates, coin: coinGood("gp", 1, 0.1, rates) };
  };
