import type { Goods } from "../inventory/goods.js";
import { listedGoods } from "../inventory/listed.js";

export const ids = ["swords-wizardry"];

export const goods: Goods = {
  ...listedGoods({
    fields: { weight: "system.weight", quantity: "system.quantity", priceInCoins: "system.{coin}" },
    coins: "system.treasure.{coin}",
  }),
  ruleset: () => ({ id: "swords-wizardry", isApplied: false }),
  bearsOnLoad: /"(treasure|str|moveRate)"/,
  thingType: "item",
  stashType: "container",
};
