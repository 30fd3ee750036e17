// Putting modifiers on actors and taking them off.
import { everyActor } from "../../../foundry/actors.js";
import { attempt } from "../../../foundry/notices.js";
import { Queue } from "../../../foundry/queue.js";
import { encode } from "../../../foundry/storage/record.js";
import { flagPath, flagShelf, updatePaths } from "../../../foundry/storage/shelves.js";
import { isInForce, type Modifier } from "../../../rules/dice/modifiers.js";
import { without } from "../../../rules/keyed.js";
import { numberAt } from "../../../systems/paths.js";
import { heldBy, modifiersRecord } from "../eager.js";
import { hitPointPaths, isMarked, syncSheet } from "./sheet.js";

type Changes = Record<string, unknown>;

/** One change at a time, since each starts from the last, and clicks or a clock can outrun the writes. */
const queue = new Queue();

async function hold(actor: Actor.Implementation, data: Record<string, Modifier>, also: Changes = {}) {
  await updatePaths(actor, { ...also, [flagPath(modifiersRecord.id)]: encode(modifiersRecord, { data }) });
  await syncSheet(actor);
}

function healthOf(actor: Actor.Implementation) {
  const paths = hitPointPaths(actor);
  return (
    paths && { path: paths.value, value: numberAt(actor, paths.value)!, max: numberAt(actor, paths.max)! }
  );
}

/** `also` goes in the same write. Giving one twice changes nothing. */
export const giveModifier = (actor: Actor.Implementation, modifier: Modifier, also?: Changes) =>
  queue.add(async () => {
    if (Object.hasOwn(heldBy(actor), modifier.id)) return;
    const before = modifier.tags.includes("hp") ? healthOf(actor) : undefined;
    await hold(actor, { ...heldBy(actor), [modifier.id]: modifier }, also);
    // New hit points are there to be used at once. Some game systems see to that themselves.
    const now = healthOf(actor);
    if (before && now && now.max > before.max && now.value === before.value)
      await updatePaths(actor, { [now.path]: now.value + now.max - before.max });
  });

export const takeModifier = (actor: Actor.Implementation, id: string, also?: Changes) =>
  queue.add(() => hold(actor, without(heldBy(actor), id), also));

const hasHeld = (actor: Actor.Implementation) => flagShelf(actor, modifiersRecord.id).read() !== "";

/** Every actor that has had a modifier. */
export const holders = (): Actor.Implementation[] => everyActor().filter(hasHeld);

function tidy(actor: Actor.Implementation): Promise<void> {
  const held = Object.entries(heldBy(actor));
  const lasting = held.filter(([, modifier]) => isInForce(modifier, game.time.worldTime));
  return lasting.length < held.length ? hold(actor, Object.fromEntries(lasting)) : syncSheet(actor);
}

/** Takes off what has run out. */
export async function tidyAll(actors = holders()): Promise<void> {
  for (const actor of actors) await attempt(() => queue.add(() => tidy(actor)));
}

/** A backup may be from before an actor had any modifier, while the sheet still shows a later one. */
export const tidyRestored = () => tidyAll(everyActor().filter((actor) => hasHeld(actor) || isMarked(actor)));
