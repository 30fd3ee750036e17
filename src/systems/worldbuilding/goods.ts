import { COINS } from "../../rules/encumbrance/goods.js";
import type { Goods } from "../inventory/goods.js";
import { listedGoods } from "../inventory/listed.js";
import { METALS } from "../inventory/reader.js";
import { numberAt } from "../paths.js";

export const ids = ["worldbuilding"];

export const attribute = (name: string | undefined) => `system.attributes.${name}.value`;

export const goods: Goods = {
  ...listedGoods({
    fields: { weight: "system.weight", quantity: "system.quantity" },
    coins: (coin) => [coin, METALS[COINS.indexOf(coin)]].map(attribute),
  }),
  carrier: (actor) => ({
    strength: numberAt(actor, attribute("str")) ?? numberAt(actor, attribute("strength")),
  }),
  thingType: "item",
};
