// The steps of a transfer once its intent is recorded. Each can be taken twice, so anyone can finish it.
import { actorAt, publicName } from "../../foundry/actors.js";
import {
  createItems,
  tallyChanges,
  updateItems,
  writing,
  type Tally,
} from "../../foundry/characters/inventory.js";
import { whileCurrent } from "../../foundry/referee/connection.js";
import { hasReceived, receipt, updateOnce } from "../../foundry/referee/effects.js";
import { actorRecord, updatePaths } from "../../foundry/storage/shelves.js";
import { quantityPath } from "../../foundry/system.js";
import { Refusal } from "../../rules/refusal.js";
import type { Changes } from "../../systems/game-system.js";
import { numberAt, textAt, valueAt } from "../../systems/paths.js";
import { carryingOf, carryingRecord, flagChange, transfersRecord, type Transfer } from "./records.js";

type Actor = Actor.Implementation;

/** Called before each write. It throws once the work has passed to another browser, which will finish it. */
export type MayGoOn = () => void;

export const transfersOf = (actor: Actor): Transfer[] => actorRecord(transfersRecord, actor, []).get();

const quantityOf = (item: object) => numberAt(item, quantityPath(item)) ?? 1;

/** Item data with those of the changes for which it has a field. */
export function changed(data: object, changes: Changes): object {
  for (const [path, value] of Object.entries(changes)) {
    const [, parent = "", key = ""] = /^(.*)\.(\w+)$/.exec(path) ?? [];
    if (valueAt(data, path) !== undefined) Object.assign(valueAt(data, parent) ?? {}, { [key]: value });
  }
  return data;
}

const additions = (tallies: Tally[]) => tallies.map((tally): [Tally, number] => [tally, tally.quantity]);

async function credit(to: Actor, { id, claim, tallies, items, heavy }: Transfer): Promise<void> {
  const carrying = carryingOf(to);
  for (const as of heavy) carrying.marks[as] = { ...carrying.marks[as], heavy: true };
  const pickedUp = claim === "pickUp" ? [...tallies, ...items] : [];
  for (const good of pickedUp) delete carrying.setDown[good.id];
  if (tallies.length || heavy.length || pickedUp.length)
    await updateOnce(to, id, {
      ...tallyChanges(to, additions(tallies)),
      ...flagChange(carryingRecord, carrying),
    });
}

function copyOf(
  item: Item.Implementation,
  { as, count, inside }: Transfer["items"][number],
  { claim, items }: Transfer,
) {
  const { container, contents, loose, stowed, carried } = writing();
  const wasInside = container && item.actor?.items.has(textAt(item, container) ?? "");
  return changed(
    { ...item.toObject(), _id: as },
    {
      [quantityPath(item)]: Math.min(count, quantityOf(item)),
      ...(!claim && stowed),
      ...(inside ? container && { [container]: inside } : (wasInside || !claim) && loose),
      ...(contents &&
        valueAt(item, contents) !== undefined && {
          [contents]: items.flatMap((other) => (other.inside === as ? [other.as] : [])),
        }),
      ...(carried && { [carried]: true }),
    },
  );
}

/** The items that the giver has still to lose, and whether the receiver has each. */
const owedItems = (from: Actor, to: Actor, { id, items }: Transfer) =>
  items.flatMap((entry) => {
    const [item, there] = [from.items.get(entry.id), to.items.get(entry.as)];
    const hasArrived = there !== undefined && (!entry.joins || hasReceived(there, id));
    return item && !hasReceived(item, id) ? [{ ...entry, item, hasArrived }] : [];
  });

async function deliver(from: Actor, to: Actor, intent: Transfer, mayGoOn: MayGoOn): Promise<void> {
  const { id } = intent;
  mayGoOn();
  await credit(to, intent);
  const joined = new Map<Item.Implementation, number>();
  const copies: object[] = [];
  for (const entry of owedItems(from, to, intent).filter(({ hasArrived }) => !hasArrived)) {
    const stack = to.items.get(entry.as);
    if (stack)
      joined.set(
        stack,
        (joined.get(stack) ?? quantityOf(stack)) + Math.min(entry.count, quantityOf(entry.item)),
      );
    else if (!entry.joins) copies.push(copyOf(entry.item, entry, intent));
  }
  mayGoOn();
  await updateItems(
    to,
    [...joined].map(([stack, quantity]) => ({
      _id: stack.id!,
      [quantityPath(stack)]: quantity,
      ...receipt(stack, id),
    })),
  );
  mayGoOn();
  // A game system may refuse an item, and that must not leave the transfer open for good.
  await createItems(to, copies).catch((error: unknown) => {
    if (error instanceof Refusal) throw error;
    console.error(error);
  });
}

/** Takes from the giver the items that have arrived. Returns whether all had. */
async function release(from: Actor, to: Actor, intent: Transfer, mayGoOn: MayGoOn): Promise<boolean> {
  const { id } = intent;
  const owed = owedItems(from, to, intent);
  const given = owed
    .filter(({ hasArrived }) => hasArrived)
    .map(({ item, count }) => ({ item, rest: quantityOf(item) - count }));
  const gone = new Set(given.flatMap(({ item, rest }) => (rest > 0 ? [] : [item.id!])));
  const { contents } = writing();
  const unlisted = from.items.contents.flatMap((item) => {
    const list = contents && !gone.has(item.id!) ? valueAt(item, contents) : undefined;
    return Array.isArray(list) && list.some((inner) => gone.has(inner))
      ? [{ _id: item.id!, [contents!]: list.filter((inner) => !gone.has(inner)) }]
      : [];
  });
  const lessened = given.flatMap(({ item, rest }) =>
    rest > 0 ? [{ _id: item.id!, [quantityPath(item)]: rest, ...receipt(item, id) }] : [],
  );
  mayGoOn();
  await updateItems(from, [...lessened, ...unlisted]);
  mayGoOn();
  if (gone.size) await whileCurrent(() => from.deleteEmbeddedDocuments("Item", [...gone]));
  return given.length === owed.length;
}

/** Ends a transfer where it stands. Whatever has not arrived stays with the giver, or comes back. */
export async function windUp(from: Actor, intent: Transfer, mayGoOn: MayGoOn): Promise<boolean> {
  const to = actorAt(intent.to);
  const isWhole = !to || (await release(from, to, intent, mayGoOn));
  const others = transfersOf(from).filter(({ id }) => id !== intent.id);
  mayGoOn();
  await updatePaths(from, {
    ...(!(to && hasReceived(to, intent.id)) && tallyChanges(from, additions(intent.tallies))),
    ...flagChange(transfersRecord, others.length ? others : undefined),
  });
  return isWhole;
}

export async function finish(from: Actor, intent: Transfer, mayGoOn: MayGoOn): Promise<void> {
  const to = actorAt(intent.to);
  if (to) await deliver(from, to, intent, mayGoOn);
  if (!(await windUp(from, intent, mayGoOn)))
    throw new Refusal("encumbrance.notTaken", { name: publicName(to!) });
}
