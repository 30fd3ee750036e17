import type { Goods } from "../inventory/goods.js";
import { listedGoods } from "../inventory/listed.js";
import { fieldAt } from "../inventory/reader.js";

export const ids = ["age-system"];

export const goods: Goods = {
  ...listedGoods({
    fields: {
      weight: "system.weight",
      quantity: "system.quantity",
      price: "system.cost",
      priceInCoins: "system.{coin}",
      equipped: "system.equiped",
    },
    coins: "system.{coin}",
    rates: { gp: 1, sp: 0.01, cp: 0.0001 },
  }),
  // Under its other kinds of wealth the sheet hides its coins.
  coinField: (actor, coin, setting) =>
    setting("wealthType") === "coins" ? fieldAt(actor, `system.${coin}`) : undefined,
  bearsOnLoad: /"([gsc]p|str|speed)"/,
  thingType: "equipment",
  stashType: "char",
  stowed: { "system.equiped": false },
};
