// The card names the due. Whether each has paid is in their own diary, so they can answer with no GM online.
import * as v from "valibot";
import { actorAt, gmIds, playerIdsOf, publicName, requireActor } from "../../../foundry/actors.js";
import type { CardFace, CardKind } from "../../../foundry/cards/kinds.js";
import { postCard } from "../../../foundry/cards/store.js";
import { isOn } from "../../../foundry/features.js";
import { template } from "../../../foundry/module.js";
import { Action, requireGM } from "../../../foundry/referee/actions.js";
import { changeFor } from "../../../foundry/referee/transact.js";
import { defineRecord } from "../../../foundry/storage/record.js";
import type { Interaction } from "../../../foundry/views/view.js";
import { t } from "../../../foundry/words.js";
import { plainId } from "../../../rules/checked.js";
import { money, type Debt } from "../../../rules/downtime/diary.js";
import { answer, dueSchema, isOutstanding, levy } from "../../../rules/downtime/dues.js";
import { act, storedDiary } from "../character/diary.js";
import { summaryOf } from "../party/report.js";
import { goldText } from "../wording.js";
import { dueText } from "./store.js";

const payerSchema = v.object({ actor: v.string(), amount: money });

const levySchema = v.object({
  due: dueSchema,
  place: v.string(),
  payers: v.array(v.object({ ...payerSchema.entries, name: v.string() })),
});
type Levy = v.InferOutput<typeof levySchema>;

const levyCard: CardKind<Levy> = {
  record: defineRecord("levy", levySchema),
  summary: ({ due, place, payers }) =>
    summaryOf(
      `${due.name} · ${place}`,
      payers.map(({ name, amount }) => t("Downtime.said", { name, text: goldText(amount) })),
    ),
};

/** The request's id is that of the card and of each debt. */
export const levyDue = new Action(
  "downtime.levy",
  v.object({
    due: dueSchema,
    source: plainId,
    place: v.string(),
    payers: v.pipe(v.array(payerSchema), v.maxLength(100)),
  }),
  ({ due, source, place, payers }, request) => {
    requireGM(request.user);
    const { id } = request;
    const actors = payers.map(({ actor }) => requireActor(actor));
    return changeFor(request, actors, async (change) => {
      for (const { actor, amount } of payers) {
        const debt = { id, name: due.name, place, amount };
        await act(requireActor(actor), (step) => levy(step, debt, due, source), change);
      }
      const named = payers.map((payer) => ({ ...payer, name: publicName(requireActor(payer.actor)) }));
      await postCard(levyCard, id, { due, place, payers: named }, [], change);
    });
  },
);

export const levyFace: CardFace<Levy> = {
  kind: levyCard,
  // A due can wait for a player who is away, so the GM is called only for those whom nobody plays.
  waitsFor: ({ payers }, card) =>
    payers.flatMap(({ actor: uuid }) => {
      const actor = actorAt(uuid);
      const debt = actor && isOn("downtime") && storedDiary(actor).life.debts.find(({ id }) => id === card);
      if (!debt || debt.status !== "owed") return [];
      return actor.hasPlayerOwner ? playerIdsOf(actor) : gmIds();
    }),
  view(card) {
    let uuids: string[] = [];
    const answering =
      (status: Exclude<Debt["status"], "owed">) =>
      ({ data }: Interaction) =>
        act(requireActor(data.actor ?? null), (step) => answer(step, card.id, status));
    return {
      templates: [template("downtime/levy-card")],
      watch: {
        hooks: ["updateActor"],
        concerns: (actor) => uuids.some((uuid) => actorAt(uuid) === actor),
      },
      context() {
        const { due, place, payers } = card.read();
        uuids = payers.map(({ actor }) => actor);
        return {
          name: due.name,
          place,
          terms: dueText(due),
          isGM: game.user.isGM,
          payers: payers.map(({ actor: uuid, name, amount }) => {
            const actor = actorAt(uuid);
            const debt = actor && storedDiary(actor).life.debts.find(({ id }) => id === card.id);
            return {
              uuid,
              name,
              amount: goldText(amount),
              status: t(`Downtime.debt.${debt?.status ?? "closed"}`),
              mayAnswer: debt && isOutstanding(debt) && actor.isOwner && isOn("downtime"),
              mayRefuse: debt?.status === "owed",
            };
          }),
        };
      },
      actions: { pay: answering("paid"), refuse: answering("refused"), waive: answering("waived") },
    };
  },
};
