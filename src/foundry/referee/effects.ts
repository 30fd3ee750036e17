import * as v from "valibot";
import { Registry, type Entry } from "../registry.js";
import { decode, defineRecord, encode } from "../storage/record.js";
import { flagPath, flagShelf, updatePaths } from "../storage/shelves.js";

/** How each kind of pending effect is carried out. It may be asked twice, and must act once: see `updateOnce`. */
export const effectKinds = new Registry<
  Entry & { carryOut(data: unknown, effectId: string): Promise<unknown> }
>();

const EFFECTS_REMEMBERED = 30;

/** The effects that an actor has lately received. */
export const receivedRecord = defineRecord("received", v.array(v.string()));

/** Changes an actor and notes the effect in the same write, so that a second attempt changes nothing. */
export async function updateOnce(
  actor: Actor.Implementation,
  effectId: string,
  changes: Record<string, unknown>,
): Promise<void> {
  const text = flagShelf(actor, receivedRecord.id).read();
  const received = text ? decode(receivedRecord, text).data : [];
  if (received.includes(effectId)) return;
  const data = [...received, effectId].slice(-EFFECTS_REMEMBERED);
  await updatePaths(actor, { ...changes, [flagPath(receivedRecord.id)]: encode(receivedRecord, { data }) });
}
