import type { Holder } from "../../systems/inventory/reader.js";
import { system } from "../system.js";

/** The actor as the game system would prepare it with this source data. The copy is never stored, nor remembered. */
export function copyOf(
  actor: Actor.Implementation,
  source: Holder & { effects?: object[] },
): Actor.Implementation {
  const items = system().effects?.untracked?.([...(source.items ?? actor.toObject().items)]);
  // The types allow no list of sources for an embedded collection, which Foundry takes.
  return actor.clone({ ...source, ...(items && { items }) } as never, { keepId: true });
}
