import * as v from "valibot";
import { decode, defineRecord, encode } from "../storage/record.js";
import { flagPath, flagShelf, updatePaths, type Shelf } from "../storage/shelves.js";

const EFFECTS_REMEMBERED = 30;

/** The effects that an actor has lately received. */
export const receivedRecord = defineRecord("received", v.array(v.string()));

type Receiver = Actor.Implementation | Item.Implementation;

function receivedBy(receiver: Receiver): string[] {
  const text = flagShelf(receiver, receivedRecord.id).read();
  return text ? decode(receivedRecord, text).data : [];
}

export const hasReceived = (receiver: Receiver, effectId: string): boolean =>
  receivedBy(receiver).includes(effectId);

/** The change that notes an effect. It belongs in the same write as the effect. */
export function receipt(receiver: Receiver, effectId: string): Record<string, string> {
  const data = [...receivedBy(receiver), effectId].slice(-EFFECTS_REMEMBERED);
  return { [flagPath(receivedRecord.id)]: encode(receivedRecord, { data }) };
}

/** Changes an actor or item and notes the effect in the same write, so that a second attempt changes nothing. */
export async function updateOnce(
  receiver: Receiver,
  effectId: string,
  changes: Record<string, unknown>,
): Promise<void> {
  if (!hasReceived(receiver, effectId))
    await updatePaths(receiver, { ...changes, ...receipt(receiver, effectId) });
}

/** Cheap enough to ask of every record in the world. In JSON, no user's text can hold these bare quotes. */
export const mayHaveEffects = (shelf: Shelf): boolean =>
  shelf.read().includes(',"pending":[') && shelf.isGuarded?.() === true;
