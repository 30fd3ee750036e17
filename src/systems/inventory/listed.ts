// For game systems that list weights in pounds and add nothing up.
import { COINS, POUND, type ByCoin, type Coin, type Kind, worthOf } from "../../rules/encumbrance/goods.js";
import { numberAt, textAt, valueAt } from "../paths.js";
import type { Goods } from "./goods.js";
import { coinGood, fieldAt, goodReader, RATES, type Holder, type ItemFields } from "./reader.js";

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

/** Paths from an item. In those that have one for each kind of coin, `{coin}` stands for `gp`, `sp` and so on. */
export interface ListedFields extends ItemFields {
  weight: string;
  priceInCoins?: string;
}

export interface Listing {
  /** The same for every item, or found for each. An item with no weight is not a good. */
  fields: ListedFields | ((item: unknown) => ListedFields);
  /** Where an actor keeps coins, or the places where it may. */
  coins?: string | ((coin: Coin) => string[]);
  /** What each kind of coin is worth, in gold pieces. */
  rates?: ByCoin;
  /** In pounds. */
  coinWeight?: number;
}

export function listedGoods({ fields, coins = "", rates = RATES, coinWeight = 0.1 }: Listing): Goods {
  const fieldsOf = (item: unknown) => (typeof fields === "function" ? fields(item) : fields);
  const coinField = (actor: Holder, coin: Coin) =>
    (typeof coins === "function" ? coins(coin) : [coins.replace("{coin}", coin)]).find((path) =>
      fieldAt(actor, path),
    );
  return {
    coinField,
    quantityPath: (item) => fieldsOf(item).quantity,
    weight: (item, listed) => ({ [fieldsOf(item).weight]: listed }),
    read(actor) {
      const goods = [...(actor.items ?? [])].flatMap((item, index) => {
        const own = fieldsOf(item);
        const weight = valueAt(item, own.weight);
        if (weight === undefined) return [];
        const good = goodReader(own)(item, index, kindOf(item), weight, POUND);
        const price = (coin: Coin) => numberAt(item, own.priceInCoins?.replace("{coin}", coin) ?? "");
        good.value ||= worthOf(Object.fromEntries(COINS.map((coin) => [coin, price(coin)])), rates);
        // With no flag to say otherwise, armour and weapons are in use.
        if (valueAt(item, own.equipped ?? "") === undefined)
          good.equipped = good.kind === "armour" || good.kind === "weapon";
        return [good];
      });
      for (const coin of COINS) {
        const count = rates[coin] && numberAt(actor, coinField(actor, coin) ?? "");
        if (count) goods.push(coinGood(coin, count, coinWeight, rates));
      }
      return { ...POUND, goods, rates, coin: coinGood("gp", 1, coinWeight, rates) };
    },
  };
}
