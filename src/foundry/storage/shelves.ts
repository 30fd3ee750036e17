import { textAt, valueAt } from "../../systems/paths.js";
import { isV14, MODULE_ID } from "../module.js";
import { Queue } from "../queue.js";
import { whileCurrent } from "../referee/connection.js";
import { recordTypes } from "../registries.js";
import { registerSetting, setting } from "../settings.js";
import { unlinkedActors } from "../tokens.js";
import { decode, encode, type RecordType } from "./record.js";

/** A place for one record. */
export interface Shelf {
  /** What to call it in a report. */
  name: string;
  /** Empty when nothing is stored. */
  read(): string;
  write(text: string): Promise<unknown>;
  /** Whether only GMs can write it. The referee carries out no pending effect that it finds anywhere else. */
  isGuarded?(): boolean;
}

interface Writable {
  name?: string | null | undefined;
  update(changes: never): Promise<unknown>;
}

/** An update by dotted paths, which Foundry takes and its types cannot express. */
export const updatePaths = (document: Writable, changes: Record<string, unknown>): Promise<unknown> =>
  whileCurrent(() => document.update(changes as never));

/** The part of an update that removes a key. The way to say it changed in v14. */
export function deletion(parent: string, key: string): Record<string, unknown> {
  if (!isV14()) return { [`${parent}.-=${key}`]: null };
  // Not in the v13 types: `common/data/operators.d.mts` in those of v14.
  const ForcedDeletion = valueAt(foundry.data, "operators.ForcedDeletion") as new () => object;
  return { [`${parent}.${key}`]: new ForcedDeletion() };
}

export const flagPath = (key: string): string => `flags.${MODULE_ID}.${key}`;

export const pathShelf = (document: Writable, path: string): Shelf => ({
  name: document.name ?? path,
  read: () => textAt(document, path) ?? "",
  write: (text) => updatePaths(document, { [path]: text }),
});

export const flagShelf = (document: Writable, key: string): Shelf => pathShelf(document, flagPath(key));

export const settingShelf = (key: string): Shelf => ({
  name: key,
  read: () => setting(key).get(),
  write: (text) => setting(key).set(text),
  isGuarded: () => true,
});

type Load = () => Promise<RecordType<unknown>>;

/** Call during `init`, for a record type of which the world has one. */
export function registerWorldRecord(id: string, load: Load): void {
  registerSetting(id);
  recordTypes.add({ id, load, shelves: () => [settingShelf(id)] });
}

/** Call during `init`, for a record type of which each actor can have one. */
export function registerActorRecord(id: string, load: Load): void {
  const holders = () => [...game.actors.contents, ...unlinkedActors((delta) => textAt(delta, flagPath(id)))];
  recordTypes.add({ id, load, shelves: () => holders().map((actor) => flagShelf(actor, id)) });
}

/** A record that is written directly: by a GM, or by the owner of its document. */
export interface Kept<Data> {
  get(): Data;
  change(edit: (data: Data) => Data): Promise<unknown>;
}

/** One for each record. A second change must wait for the first, or it would start from the old text. */
const queues = new Map<string, Queue>();

export function kept<Data>(type: RecordType<Data>, shelf: Shelf, initial: Data): Kept<Data> {
  const stored = () => (shelf.read() ? decode(type, shelf.read()) : { data: initial });
  return {
    get: () => stored().data,
    change(edit) {
      const key = `${type.id} ${shelf.name}`;
      if (!queues.has(key)) queues.set(key, new Queue());
      return queues.get(key)!.add(async () => {
        const before = stored();
        return shelf.write(encode(type, { ...before, data: edit(before.data) }));
      });
    },
  };
}

export const worldRecord = <Data>(type: RecordType<Data>, initial: NoInfer<Data>) =>
  kept(type, settingShelf(type.id), initial);

export const actorRecord = <Data>(
  type: RecordType<Data>,
  actor: Actor.Implementation,
  initial: NoInfer<Data>,
) => kept(type, flagShelf(actor, type.id), initial);
