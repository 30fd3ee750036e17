// Carrying a plan out, and taking it back from its card.
import * as v from "valibot";
import { requireActor } from "../../foundry/actors.js";
import type { CardFace } from "../../foundry/cards/kinds.js";
import { postLines } from "../../foundry/cards/plain.js";
import { cardAction, postCard } from "../../foundry/cards/store.js";
import { inventoryOf } from "../../foundry/characters/inventory.js";
import { requireOn } from "../../foundry/features.js";
import { template } from "../../foundry/module.js";
import { Action, requireGM } from "../../foundry/referee/actions.js";
import { ask } from "../../foundry/referee/ask.js";
import { hasReceived, updateOnce } from "../../foundry/referee/effects.js";
import { requireOffice } from "../../foundry/referee/election.js";
import { t } from "../../foundry/words.js";
import { plainId } from "../../rules/checked.js";
import { Refusal } from "../../rules/refusal.js";
import {
  dealCard,
  dealLines,
  deliveryOf,
  planSchema,
  publicLines,
  type Deal,
  type Delivery,
} from "./deal.js";
import { carryOut, carryOutAlone, finishLeftovers, parcelsSchema, type OnArrival } from "./moving.js";
import { carryingOf, carryingRecord, flagChange } from "./records.js";
import { transfer, type Parcel } from "./transfer.js";
import { maySee } from "./watch.js";

/** What did arrive is told of even if a later parcel is refused. */
async function reporting(
  move: (onArrival: OnArrival) => Promise<void>,
  tell: (deliveries: Delivery[]) => Promise<unknown>,
): Promise<void> {
  const deliveries: Delivery[] = [];
  try {
    await move((parcel, arrivals) => deliveries.push(deliveryOf(parcel, arrivals)));
  } finally {
    if (deliveries.length) await tell(deliveries);
  }
}

export const make = new Action(
  "deal.make",
  v.object({ plan: planSchema, parcels: parcelsSchema }),
  ({ plan, parcels }, request) =>
    reporting(
      (onArrival) => carryOut(parcels, request, requireOffice, onArrival),
      (deliveries) => (
        requireOffice(),
        postCard(dealCard, request.id, { plan, deliveries, isUndone: false })
      ),
    ),
);

/** Only a GM can post a card, so with none here the chat gets plain words and no undo. */
export function dealOut(plan: Deal["plan"], parcels: Parcel[]): Promise<void> {
  if (game.users.activeGM) return ask(make, { plan, parcels });
  return reporting(
    (onArrival) => carryOutAlone(parcels, onArrival),
    (deliveries) => postLines([t(`Deal.${plan}`), ...publicLines(deliveries)]),
  );
}

function countsOf(deliveries: Delivery[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { id, count } of deliveries.flatMap(({ goods }) => goods))
    counts[id] = (counts[id] ?? 0) + count;
  return counts;
}

/** So that either all of it goes back or none does. */
function requireStillThere(deliveries: Delivery[]): void {
  for (const { from } of deliveries) requireActor(from.uuid);
  for (const uuid of new Set(deliveries.map(({ to }) => to.uuid))) {
    const holder = requireActor(uuid);
    const held = new Map(inventoryOf(holder).goods.map(({ id, quantity }) => [id, quantity]));
    const owed = countsOf(deliveries.filter(({ to }) => to.uuid === uuid));
    if (Object.entries(owed).some(([id, count]) => count > (held.get(id) ?? 0)))
      throw new Refusal("encumbrance.cannotUndo", { name: holder.name });
  }
}

/** Whatever they had set down before the deal stays theirs. */
async function giveUpClaims(delivery: Delivery, id: string): Promise<void> {
  const owner = requireActor(delivery.from.uuid);
  const carrying = carryingOf(owner);
  for (const good of delivery.goods) {
    const rest = (carrying.setDown[good.id] ?? 0) - good.count;
    if (rest > 0) carrying.setDown[good.id] = rest;
    else delete carrying.setDown[good.id];
  }
  requireOffice();
  await updateOnce(owner, `${id}-claims`, flagChange(carryingRecord, carrying));
}

/** Its transfers are named after the card, so an undo that was cut off is finished by pressing Undo again. */
export const undo = cardAction(
  dealCard,
  "deal.undo",
  v.object({ card: plainId }),
  async (deal, { card }, { user }) => {
    requireGM(user);
    requireOn("encumbrance");
    if (deal.isUndone) return deal;
    await finishLeftovers(user, requireOffice);
    const returns = deal.deliveries
      .map((delivery, index) => ({ ...delivery, id: `${card.slice(0, 40)}-back-${index}` }))
      .reverse();
    requireStillThere(returns.filter(({ to, id }) => !hasReceived(requireActor(to.uuid), id)));
    for (const delivery of returns) {
      const { from, to, id } = delivery;
      await transfer({ from: to.uuid, to: from.uuid, goods: countsOf([delivery]) }, id, requireOffice);
      if (delivery.isSetDown) await giveUpClaims(delivery, id);
    }
    return { ...deal, isUndone: true };
  },
);

export const dealFace: CardFace<Deal> = {
  kind: dealCard,
  view: ({ id, read }) => ({
    templates: [template("encumbrance/deal")],
    context() {
      const { plan, deliveries, isUndone } = read();
      return {
        title: t(`Deal.${plan}`),
        lines: dealLines(deliveries, maySee),
        isUndone,
        mayUndo: game.user.isGM && !isUndone,
      };
    },
    actions: { undo: () => ask(undo, { card: id }) },
  }),
};
