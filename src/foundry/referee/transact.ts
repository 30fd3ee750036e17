import { Refusal } from "../../rules/refusal.js";
import { newId } from "../module.js";
import { attempt } from "../notices.js";
import { recordTypes } from "../registries.js";
import { decode, encode, type Effect, type RecordType } from "../storage/record.js";
import type { Shelf } from "../storage/shelves.js";
import type { Request } from "./actions.js";
import { effectKinds, mayHaveEffects } from "./effects.js";
import { requireOffice } from "./election.js";

const REQUESTS_REMEMBERED = 40;

export interface Transaction extends Request {
  /** Records an effect on a second document, to be carried out once this change is written. */
  effect(kind: string, data: unknown): void;
  /** For hooks and tidying up, once this change is written. */
  afterwards(work: () => unknown): void;
}

/**
 * The referee changes a record: one write, holding the change, the request's id and any effects. A request
 * that is already in the record changes nothing. Without `initial`, an empty shelf means that it was deleted.
 */
export async function transact<Data>(
  { type, shelf, initial }: { type: RecordType<Data>; shelf: Shelf; initial?: Data },
  request: Request,
  change: (data: Data, transaction: Transaction) => Data | Promise<Data>,
): Promise<void> {
  const text = shelf.read();
  const stored = text ? decode(type, text) : initial === undefined ? undefined : { data: initial };
  if (!stored) throw new Refusal("record.gone");
  const { requests = [] } = stored;
  if (requests.includes(request.id)) return finishEffects(type, shelf);

  const effects: Effect[] = [];
  const later: (() => unknown)[] = [];
  const data = await change(stored.data, {
    ...request,
    effect: (kind, data) => effects.push({ id: newId(), kind, data }),
    afterwards: (work) => later.push(work),
  });
  requireOffice();
  if (shelf.read() !== text) throw new Refusal(shelf.read() ? "record.changed" : "record.gone");
  const remembered = [...requests, request.id].slice(-REQUESTS_REMEMBERED);
  const pending = [...leftOn(type, shelf), ...effects];
  await shelf.write(encode(type, { data, requests: remembered, pending }));
  for (const work of later) await attempt(work);
  await finishEffects(type, shelf, pending);
}

/** An effect is carried out with a GM's rights, so none is taken from where a player could have put it. */
const leftOn = <Data>(type: RecordType<Data>, shelf: Shelf): Effect[] =>
  (mayHaveEffects(shelf) && decode(type, shelf.read()).pending) || [];

async function finishEffects<Data>(type: RecordType<Data>, shelf: Shelf, own?: Effect[]): Promise<void> {
  const pending = own ?? leftOn(type, shelf);
  if (pending.length === 0 || !shelf.read()) return;
  for (const { id, kind, data } of pending) {
    requireOffice();
    await effectKinds.get(kind)?.carryOut(data, id);
  }
  requireOffice();
  if (shelf.read()) await shelf.write(encode(type, { ...decode(type, shelf.read()), pending: [] }));
}

/** Finishes what an earlier referee began. A record that cannot be read is left as it is. */
export async function finishAllEffects(): Promise<void> {
  for (const entry of recordTypes.all()) {
    for (const shelf of entry.shelves().filter(mayHaveEffects)) {
      await finishEffects(await entry.load(), shelf).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
      });
    }
  }
}
