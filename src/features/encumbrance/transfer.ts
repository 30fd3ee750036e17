// Moving goods from one actor to another. Foundry has no transactions, so the giver first records the intent, then
// the receiver gets the goods, then the giver loses them.
import * as v from "valibot";
import { requireActor } from "../../foundry/actors.js";
import { inventoryOf, tallyChanges, tallySchema, writing } from "../../foundry/characters/inventory.js";
import { newId } from "../../foundry/module.js";
import { hasReceived, updateOnce } from "../../foundry/referee/effects.js";
import { quantityPath } from "../../foundry/system.js";
import { plainId, shortText } from "../../rules/checked.js";
import type { Good } from "../../rules/encumbrance/goods.js";
import { contentsAt, isGear, linesOf, type Line } from "../../rules/encumbrance/weigh.js";
import { Refusal } from "../../rules/refusal.js";
import { valueAt } from "../../systems/paths.js";
import { changed, finish, transfersOf, type MayGoOn } from "./delivery.js";
import { markedInventory } from "./load.js";
import {
  amount,
  carryingOf,
  carryingRecord,
  claimSchema,
  flagChange,
  transfersRecord,
  type Transfer,
} from "./records.js";

/** So many of each good, by its id, between two actors, by their UUIDs. A container takes its contents along. */
export const parcelSchema = v.object({
  from: shortText(),
  to: shortText(),
  goods: v.record(plainId, amount),
  claim: claimSchema,
});
export type Parcel = v.InferOutput<typeof parcelSchema>;

type Actor = Actor.Implementation;

/** So many of a good that was handed over, and the id that it has with its receiver. */
export interface Arrival {
  good: Good;
  as: string;
  count: number;
}

/** Goods that stack have the same likeness: coins of one kind, or items that differ only in number and place. */
function likeness(actor: Actor, { good, holds }: Line): string | undefined {
  if (good.home !== "item" || holds || good.equipped || good.setDown || good.kind === "container")
    return undefined;
  if (good.coin) return good.coin;
  const item = actor.items.get(good.id)!;
  const { system, effects } = item.toObject();
  if (valueAt(item, quantityPath(item)) === undefined || effects.length) return undefined;
  const { loose, stowed } = writing();
  return JSON.stringify([
    item.name,
    item.type,
    changed({ system }, { ...loose, ...stowed, [quantityPath(item)]: 0 }),
  ]);
}

function draft(from: Actor, to: Actor, { goods, claim }: Parcel) {
  const lines = linesOf(markedInventory(from).goods);
  const chosen = lines.filter(({ good }) => Object.hasOwn(goods, good.id) && good.home !== "within");
  if (chosen.length < Object.keys(goods).length || chosen.some(({ good }) => goods[good.id]! > good.quantity))
    throw new Refusal("encumbrance.goodsGone", { name: from.name });

  const names = new Set(chosen.map(({ good }) => good.coin ?? good.name));
  const loose = linesOf(inventoryOf(to).goods).filter(
    ({ good, container }) => !container && names.has(good.coin ?? good.name),
  );
  const stacks = new Map(loose.map((line) => [likeness(to, line), line.good.id]));
  // An item keeps its id where it can, and with it its marks when it is picked up again.
  const idFor = ({ id }: Good) => (to.items.has(id) ? newId() : id);
  const parts: Pick<Transfer, "tallies" | "items" | "heavy"> = { tallies: [], items: [], heavy: [] };
  const arrivals: Arrival[] = [];

  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!;
    const { good } = line;
    const count = goods[good.id];
    if (count === undefined) continue;
    // What is set down stays apart from its like, so that each picks up their own.
    const like = claim === "setDown" && !good.coin ? undefined : likeness(from, line);
    const stack = like && stacks.get(like);
    const as = good.home === "item" ? (stack ?? idFor(good)) : good.id;
    if (good.home === "item") parts.items.push({ id: good.id, as, count, ...(stack && { joins: true }) });
    else parts.tallies.push(v.parse(tallySchema, { ...good, quantity: count }));
    if (good.heavy && isGear(good)) parts.heavy.push(as);
    arrivals.push({ good, as, count });
    if (count < good.quantity) continue;

    const ids = new Map([[good.id, as]]);
    for (const { good: inner, container } of contentsAt(lines, index).filter(
      ({ good }) => good.home === "item",
    )) {
      ids.set(inner.id, idFor(inner));
      parts.items.push({
        id: inner.id,
        as: ids.get(inner.id)!,
        count: inner.quantity,
        inside: ids.get(container!.good.id)!,
      });
    }
    index += line.holds;
  }
  return { parts, arrivals };
}

/** Begins a transfer and sees it through. With an id that the giver has seen before, it does nothing. */
export async function transfer(parcel: Parcel, id: string, mayGoOn: MayGoOn): Promise<Arrival[]> {
  const [from, to] = [requireActor(parcel.from), requireActor(parcel.to)];
  if (from === to || hasReceived(from, id)) return [];
  // Such a token inherits each change to its actor, receipts too, and so would seem to have had the goods already.
  if (from.id === to.id && from.isToken !== to.isToken) throw new Refusal("encumbrance.sameActor");
  const { parts, arrivals } = draft(from, to, parcel);
  const carrying = carryingOf(from);
  for (const { good, as, count } of arrivals) {
    if (parcel.claim === "setDown") carrying.setDown[as] = (carrying.setDown[as] ?? 0) + count;
    if (good.heavy && isGear(good) && count < good.quantity)
      carrying.marks[good.id] = { ...carrying.marks[good.id], heavy: true };
  }
  const intent: Transfer = { id, to: to.uuid, by: game.user.id, claim: parcel.claim, ...parts };
  mayGoOn();
  await updateOnce(from, id, {
    ...tallyChanges(
      from,
      parts.tallies.map((tally) => [tally, -tally.quantity]),
    ),
    ...flagChange(carryingRecord, carrying),
    ...flagChange(transfersRecord, [...transfersOf(from), intent]),
  });
  await finish(from, intent, mayGoOn);
  return arrivals;
}
