import { scoreOf, type CarrierReader } from "../inventory/carrier.js";
import { idOf } from "../inventory/reader.js";
import { numberAt, textAt, valueAt } from "../paths.js";

export const carrierOf: CarrierReader = (actor) => {
  const bulk = (path: string) => numberAt(actor, `inventory.bulk.${path}`);
  const now =
    numberAt(actor, "system.movement.speeds.land.value") ?? numberAt(actor, "system.attributes.speed.total");
  const hasCondition = valueAt(actor, "hasCondition");
  const lost = typeof hasCondition === "function" && hasCondition.call(actor, "encumbered") ? 10 : 0;
  const itemId = idOf([...(actor.items ?? [])].find((item) => textAt(item, "type") === "ancestry"));
  const field = itemId ? { itemId, path: "system.speed" } : { path: "system.attributes.speed.value" };
  // Only whole Bulk counts.
  const limits = [bulk("encumberedAfter"), bulk("max")].map((limit) =>
    limit === undefined ? limit : limit + 0.9,
  );
  return {
    strength: scoreOf(numberAt(actor, "system.abilities.str.mod")),
    size: textAt(actor, "system.traits.size.value"),
    speed: now === undefined ? undefined : { free: now + lost, now, scale: "round", field },
    own: { total: bulk("value.value"), limits: { bulk: limits } },
  };
};
