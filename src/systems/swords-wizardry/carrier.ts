import type { CarrierReader } from "../inventory/carrier.js";
import { numberAt, valueAt } from "../paths.js";

export const carrierOf: CarrierReader = (actor) => {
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
