import * as v from "valibot";
import { actorAt, gmIds } from "../../../foundry/actors.js";
import { cardMessage } from "../../../foundry/cards/messages.js";
import { cardAction, postCard, readCard } from "../../../foundry/cards/store.js";
import { takeBackDamage } from "../../../foundry/characters/hit-points.js";
import { requireOn } from "../../../foundry/features.js";
import { Action, requireGM } from "../../../foundry/referee/actions.js";
import { requireOffice } from "../../../foundry/referee/election.js";
import { logEvent, unlogEvent } from "../../../foundry/registries.js";
import { claimExtras } from "../../../foundry/rolls/extras.js";
import { refund, spendNow } from "../../../foundry/rolls/uses.js";
import { plainId } from "../../../rules/checked.js";
import { picksSchema } from "../../../rules/dice/extras.js";
import { Refusal } from "../../../rules/refusal.js";
import { tableTerm } from "../../../rules/table/terms.js";
import { swallow, unswallow } from "../combat/checks.js";
import { handFrom, throwSchema } from "../hand.js";
import { requireOwner, subjectAt } from "../subject.js";
import { setTrapState } from "../thieves/traps.js";
import { askedSchema } from "./check.js";
import { checkOf } from "./kinds.js";
import { checkCard, sayings, type CheckCard } from "./record.js";

const requestSchema = v.object({
  uuid: v.string(),
  asked: askedSchema,
  picks: picksSchema,
  thrown: throwSchema,
});

async function post(
  id: string,
  input: v.InferOutput<typeof requestSchema>,
  user: User.Stored,
): Promise<void> {
  const { asked, thrown } = input;
  const subject = subjectAt(input.uuid);
  requireOn("table");
  requireOwner(user, subject.actor);
  const check = checkOf(asked.kind);
  const why = check.whyNot({ subject, asked }, user);
  if (why) throw new Refusal("table.cannot", { why });
  const occasion = check.occasion({ subject, asked });
  const picks = check.isD30 ? { ticked: [], d30: 0 } : input.picks;
  const spent = claimExtras(user, occasion, picks);
  const hand = handFrom(thrown, user, { secret: check.secret === true });
  const card: CheckCard = {
    ...(await check.play({ subject, asked, hand, picks, occasion })),
    title: tableTerm(asked.kind),
    icon: check.icon,
    actor: subject.actor.uuid,
    name: subject.name,
    spent,
    undone: false,
  };
  const gmOnly = !subject.actor.hasPlayerOwner;
  requireOffice();
  await postCard(checkCard, id, card, gmOnly ? gmIds() : []);
  if (card.traps?.length || check.isD30)
    await logEvent({ feature: "table", id, text: sayings(card).join(" "), gmOnly, about: [card.actor] });
}

/** The card comes first. All that follows from it can be done twice, so a request that is sent again finishes it. */
export const makeCheck = new Action("table.check", requestSchema, async (input, { id, user }) => {
  if (!cardMessage(id)) await post(id, input, user);
  const { spent, traps = [], drink, actor, undone } = readCard(checkCard, id);
  if (undone) return;
  const roller = actorAt(actor);
  requireOwner(user, roller);
  await spendNow(spent);
  for (const trap of traps) await setTrapState(trap.id, trap.is);
  if (drink && roller) await swallow(roller, id, drink);
});

export const undoCheck = cardAction(
  checkCard,
  "table.undoCheck",
  v.object({ card: plainId }),
  async (card, { card: id }, transaction) => {
    requireGM(transaction.user);
    if (card.undone) return card;
    await refund(transaction, card.spent);
    for (const trap of card.traps ?? []) await setTrapState(trap.id, trap.was);
    if (card.drink?.gain) await takeBackDamage(transaction, card.drink.gain);
    const drinker = actorAt(card.actor);
    if (card.drink && drinker) await unswallow(drinker, id);
    transaction.afterwards(() => unlogEvent("table", id));
    return { ...card, undone: true };
  },
);
