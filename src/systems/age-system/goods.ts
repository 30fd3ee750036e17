import { scoreOf, type CarrierReader } from "../inventory/carrier.js";
import type { Goods } from "../inventory/goods.js";
import { listedGoods } from "../inventory/listed.js";
import { fieldAt } from "../inventory/reader.js";
import { numberAt } from "../paths.js";

export const ids = ["age-system"];

const carrier: CarrierReader = (actor) => {
  const now = (numberAt(actor, "system.speed.total") ?? NaN) * 3;
  return {
    strength: scoreOf(numberAt(actor, "system.abilities.str.total")),
    speed:
      now >= 0
        ? { free: now, now, scale: "round", field: { path: "system.speed.base", factor: 1 / 3 } }
        : undefined,
  };
};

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
  carrier,
  bearsOnLoad: /"([gsc]p|str|speed)"/,
  thingType: "equipment",
  stashType: "char",
  stowed: { "system.equiped": false },
};
