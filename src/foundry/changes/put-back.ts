// Undoing the writes of a change that did not reach its end.
import { valueAt } from "../../systems/paths.js";
import { inverse, inverted, MARK, unmarked, type Edit } from "./edit.js";
import { batchesOf, close, type Effect, type OpenChange } from "./unfinished.js";
import type { World } from "./world.js";
import { wasMade, write } from "./write.js";

/** The kind of effect whose data is the edits that could not be put back. */
export const PUT_BACK = "putBack";

/**
 * Puts batches back, the latest first. It stops at the first that fails, since to refund a giver whose gift cannot
 * be taken back would make goods out of nothing. What is left comes back as an effect, for the GM to see.
 */
export async function putBack(
  world: World,
  batches: Edit[][],
  isMade: (edit: Edit) => boolean = () => true,
): Promise<Effect[]> {
  for (let index = batches.length - 1; index >= 0; index--) {
    // A hook that forbids deleting the giver's item would also forbid deleting the receiver's copy of it.
    const edits = (batches[index] ?? []).filter(isMade).map(inverse);
    const { left, error } = await write(world, edits, { noHook: true });
    if (left.length === 0) continue;
    world.requireCurrent();
    const data = [...left, ...inverted(batches.slice(0, index).flat())].map(unmarked);
    return [{ id: world.newId(), kind: PUT_BACK, data, error: world.explain(error) }];
  }
  return [];
}

/** Ends a change whose tab has gone: it stands if its last write was made, and is put back if not. */
export async function endAbandoned(world: World, change: OpenChange): Promise<void> {
  const last = change.endsAt === undefined ? undefined : world.read(change.endsAt);
  if (valueAt(last?.source, MARK) === change.id) return close(world, change, change);
  const batches = batchesOf(world, change);
  // A player can write anything in their own list, so a GM's tab does only what they could have done themselves.
  const isTrusted = batches.flat().every((edit) => world.mayEdit(change.user, inverse(edit)));
  const effects = isTrusted ? await putBack(world, batches, (edit) => wasMade(world, edit)) : [];
  await close(world, change, { effects });
}
