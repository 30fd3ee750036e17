import { scoreOf, type CarrierReader } from "../inventory/carrier.js";
import { numberAt } from "../paths.js";

export const carrierOf: CarrierReader = (actor) => {
  const now = (numberAt(actor, "system.speed.total") ?? NaN) * 3;
  return {
    strength: scoreOf(numberAt(actor, "system.abilities.str.total")),
    speed:
      now >= 0
        ? { free: now, now, scale: "round", field: { path: "system.speed.base", factor: 1 / 3 } }
        : undefined,
  };
};
