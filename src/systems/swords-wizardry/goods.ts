import type { CarrierReader } from "../inventory/carrier.js";
import type { Goods } from "../inventory/goods.js";
import { listedGoods } from "../inventory/listed.js";
import { numberAt, valueAt } from "../paths.js";

export const ids = ["swords-wizardry"];

const carrier: CarrierReader = (actor) => {
  const path = "system.moveRate.value";
  // A monster's can be text, such as "18 (fly 24)".
  const now = parseFloat(String(valueAt(actor, path)));
  return {
    strength: numberAt(actor, "system.abilities.str.value"),
    speed:
      now >= 0
        ? { free: now, now, scale: "move", isByHand: actor.type === "character", field: { path } }
        : undefined,
  };
};

export const goods: Goods = {
  ...listedGoods({
    fields: { weight: "system.weight", quantity: "system.quantity", priceInCoins: "system.{coin}" },
    coins: "system.treasure.{coin}",
  }),
  carrier,
  ruleset: () => ({ id: "swords-wizardry", isApplied: false }),
  bearsOnLoad: /"(treasure|str|moveRate)"/,
  thingType: "item",
  stashType: "container",
};
