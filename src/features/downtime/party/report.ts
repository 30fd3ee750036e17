import * as v from "valibot";
import { actorAt } from "../../../foundry/actors.js";
import type { CardFace, CardKind } from "../../../foundry/cards/kinds.js";
import { template } from "../../../foundry/module.js";
import { defineRecord } from "../../../foundry/storage/record.js";
import { renderTemplate } from "../../../foundry/views/templates.js";
import { unlessRefused } from "../../../rules/refusal.js";
import { hasDiary, storedDiary } from "../character/diary.js";

/** It tells of one moment, so it keeps the words. What is undone later is struck out as it is drawn. */
const reportSchema = v.object({
  title: v.string(),
  members: v.array(
    v.object({
      name: v.string(),
      lines: v.array(v.string()),
      /** Whose diary the lines are from, and the step of each. Older cards do not say. */
      actor: v.optional(v.string()),
      steps: v.optional(v.array(v.number())),
      bars: v.array(v.object({ title: v.string(), status: v.string(), percent: v.number() })),
    }),
  ),
});
export type Report = v.InferOutput<typeof reportSchema>;

export const summaryOf = (title: string, lines: string[]): Promise<string> =>
  renderTemplate(template("downtime/summary"), { title, lines });

export const reportCard: CardKind<Report> = {
  record: defineRecord("downtimeReport", reportSchema),
  summary: ({ title, members }) =>
    summaryOf(
      title,
      members.flatMap(({ name, lines, bars }) =>
        [...lines, ...bars.map((bar) => `${bar.title} · ${bar.status}`)].map((line) => `${name} · ${line}`),
      ),
    ),
};

function memberContext({ actor: uuid, steps = [], lines, ...member }: Report["members"][number]) {
  const actor = actorAt(uuid ?? null);
  const ledger = (actor && unlessRefused(() => storedDiary(actor).ledger)) ?? [];
  const isUndone = (number?: number) => ledger.some(({ step, undone }) => undone && step === number);
  return { ...member, lines: lines.map((text, i) => ({ text, undone: isUndone(steps[i]) })) };
}

export const reportFace: CardFace<Report> = {
  kind: reportCard,
  view: (card) => ({
    templates: [template("downtime/report"), template("downtime/bar")],
    watch: { hooks: ["updateActor"], concerns: hasDiary },
    context: () => ({ title: card.read().title, members: card.read().members.map(memberContext) }),
  }),
};
