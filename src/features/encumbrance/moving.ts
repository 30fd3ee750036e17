// Who moves goods: the referee while there is one, and otherwise whoever owns both ends.
import * as v from "valibot";
import { actorAt, owns, publicName, requireActor } from "../../foundry/actors.js";
import { inventoryOf, updateItems, writing } from "../../foundry/characters/inventory.js";
import { inTurn } from "../../foundry/characters/turns.js";
import { requireOn } from "../../foundry/features.js";
import { newId } from "../../foundry/module.js";
import { party } from "../../foundry/party.js";
import { Queue } from "../../foundry/queue.js";
import { Action, type Request } from "../../foundry/referee/actions.js";
import { ask } from "../../foundry/referee/ask.js";
import { requireOffice } from "../../foundry/referee/election.js";
import { checked } from "../../rules/checked.js";
import type { Good } from "../../rules/encumbrance/goods.js";
import { contentsAt, linesOf } from "../../rules/encumbrance/weigh.js";
import { Refusal } from "../../rules/refusal.js";
import { finish, transfersOf, windUp, type MayGoOn } from "./delivery.js";
import { carryingOf } from "./records.js";
import { createStash, stash } from "./stash.js";
import { parcelSchema, transfer, type Arrival, type Parcel } from "./transfer.js";
import { givers } from "./watch.js";

type Actor = Actor.Implementation;
type Counts = ReadonlyMap<string, number>;

/** Whether this user may hand goods to that actor. */
const mayGiveTo = (user: User.Stored, to: Actor) =>
  owns(user, to) || to === stash() || party().some((member) => member === to);

/** A player can write their own character's intents, so a GM's browser goes no further with one than they could. */
function isBelievable(giver: Actor, to: Actor | undefined): boolean {
  const writers = game.users.contents.filter((user) => !user.isGM && owns(user, giver));
  return !to || writers.length === 0 || writers.some((user) => mayGiveTo(user, to));
}

/** Finishes the transfers that nobody is seeing to. One that a player began with no GM is theirs while they are here. */
export async function finishLeftovers(asker: User.Stored, mayGoOn: MayGoOn): Promise<void> {
  for (const giver of givers().filter(({ isOwner }) => isOwner)) {
    for (const intent of transfersOf(giver)) {
      const beginner = game.users.get(intent.by);
      const isInHand = beginner?.active && !beginner.isGM && beginner !== asker;
      const to = actorAt(intent.to);
      if (isInHand || to?.isOwner === false) continue;
      await (isBelievable(giver, to) ? finish : windUp)(giver, intent, mayGoOn);
    }
  }
}

/** Told of each parcel once it has arrived. */
export type OnArrival = (parcel: Parcel, arrivals: Arrival[]) => void;

export async function carryOut(
  parcels: Parcel[],
  { id, user }: Request,
  mayGoOn: MayGoOn,
  onArrival?: OnArrival,
): Promise<void> {
  // What was begun is finished even with the feature off.
  if (parcels.length) requireOn("encumbrance");
  for (const parcel of parcels) {
    const [from, to] = [requireActor(parcel.from), requireActor(parcel.to)];
    if (!owns(user, from)) throw new Refusal("encumbrance.notYours");
    if (!mayGiveTo(user, to)) throw new Refusal("encumbrance.notInParty");
    if (!to.isOwner) throw new Refusal("encumbrance.needsGM", { name: publicName(to) });
  }
  await finishLeftovers(user, mayGoOn);
  for (const [index, parcel] of parcels.entries()) {
    const arrivals = await transfer(parcel, `${id.slice(0, 40)}-${index}`, mayGoOn);
    if (arrivals.length) onArrival?.(parcel, arrivals);
  }
}

export const parcelsSchema = v.pipe(v.array(parcelSchema), v.maxLength(500));

export const move = new Action("encumbrance.move", parcelsSchema, (parcels, request) =>
  carryOut(parcels, request, requireOffice),
);

export const makeStash = new Action(
  "encumbrance.makeStash",
  v.null(),
  () => (requireOn("encumbrance"), createStash()),
);

const queue = new Queue();

export function carryOutAlone(parcels: Parcel[], onArrival?: OnArrival): Promise<void> {
  const alone = (mayGoOn: MayGoOn) =>
    carryOut(checked(parcelsSchema, parcels), { id: newId(), user: game.user }, mayGoOn, onArrival);
  // With no referee to queue them, two players writing the stash's coins at once would lose one's.
  const heap = stash();
  return queue.add(() => (heap?.isOwner ? inTurn(heap, alone) : alone(() => undefined)));
}

/** With no parcels, it only finishes what was begun. */
export const send = (parcels: Parcel[]): Promise<void> =>
  game.users.activeGM ? ask(move, parcels) : carryOutAlone(parcels);

export async function requireStash(): Promise<Actor.Stored> {
  if (!stash() && game.users.activeGM) await ask(makeStash, null);
  const heap = stash();
  if (!heap) throw new Refusal("encumbrance.noStash");
  return heap;
}

export const parcel = (from: Actor, to: Actor, goods: Counts, claim?: Parcel["claim"]): Parcel => ({
  from: from.uuid,
  to: to.uuid,
  goods: Object.fromEntries(goods),
  claim,
});

/** Sets the game system's own carried flag on whole items and their contents. Returns the goods that it cannot do so. */
async function flagCarried(actor: Actor, goods: Counts, isCarried: boolean): Promise<Counts> {
  const { carried, loose, stowed } = writing();
  if (!carried) return goods;
  const rest = new Map(goods);
  const lines = linesOf(inventoryOf(actor).goods);
  const updates = new Map<string, object>();
  for (const [index, { good, container }] of lines.entries()) {
    if (good.home !== "item" || goods.get(good.id) !== good.quantity) continue;
    rest.delete(good.id);
    if (updates.has(good.id)) continue;
    // The system would give it its container's flag again.
    updates.set(good.id, { ...(container && loose), ...(good.equipped && !isCarried && stowed) });
    for (const inner of contentsAt(lines, index))
      if (inner.good.home === "item") updates.set(inner.good.id, {});
  }
  await updateItems(
    actor,
    [...updates].map(([_id, changes]) => ({ _id, ...changes, [carried]: isCarried })),
  );
  return rest;
}

export async function setDown(actor: Actor, goods: Counts): Promise<void> {
  const rest = await flagCarried(actor, goods, false);
  if (rest.size) await send([parcel(actor, await requireStash(), rest, "setDown")]);
}

export interface Lying {
  good: Good;
  count: number;
  isInStash: boolean;
}

/** What an actor has set down that is still there. */
export function setDownBy(actor: Actor, goods = inventoryOf(actor).goods): Lying[] {
  const claims = carryingOf(actor).setDown;
  const heap = Object.keys(claims).length ? stash() : undefined;
  const flagged = linesOf(goods).filter(({ carried, container }) => !carried && container?.carried !== false);
  return [
    ...flagged.map(({ good }) => ({ good, count: good.quantity, isInStash: false })),
    ...(heap ? inventoryOf(heap).goods : []).flatMap((good) =>
      good.id in claims ? [{ good, count: Math.min(good.quantity, claims[good.id]!), isInStash: true }] : [],
    ),
  ];
}

export async function pickUp(actor: Actor, lying: Lying[]): Promise<void> {
  const counts = (there: boolean) =>
    new Map(lying.flatMap(({ good, count, isInStash }) => (isInStash === there ? [[good.id, count]] : [])));
  await flagCarried(actor, counts(false), true);
  if (counts(true).size) await send([parcel(await requireStash(), actor, counts(true), "pickUp")]);
}
