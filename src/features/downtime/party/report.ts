import * as v from "valibot";
import type { CardFace, CardKind } from "../../../foundry/cards/kinds.js";
import { template } from "../../../foundry/module.js";
import { defineRecord } from "../../../foundry/storage/record.js";
import { renderTemplate } from "../../../foundry/views/templates.js";

/** It tells of one moment, so it keeps the words and never changes. */
const reportSchema = v.object({
  title: v.string(),
  members: v.array(
    v.object({
      name: v.string(),
      lines: v.array(v.string()),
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

export const reportFace: CardFace<Report> = {
  kind: reportCard,
  view: (card) => ({
    templates: [template("downtime/report"), template("downtime/bar")],
    context: card.read,
  }),
};
