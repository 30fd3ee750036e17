// One misspelling of each kind, beside its right spelling, for tests/tools/names.test.js.
import { template } from "../../../src/foundry/module.js";
import type { View } from "../../../src/foundry/views/view.js";
import { t } from "../../../src/foundry/words.js";
import { Refusal } from "../../../src/rules/refusal.js";

export const view = (mood: "calm" | "angyr", tone: string): View => ({
  key: "misspelt",
  templates: [template("misspelt")],
  context: () => ({
    title: t("Planted.titel"),
    mood: t(`Planted.mood.${mood}`),
    tone: t(`Planted.tnoe.${tone}`),
    rows: [{ name: t("Planted.title") }],
  }),
  actions: {
    save({ data, field }) {
      throw new Refusal("planted.no", {
        a: field("motto") + field("mtoto"),
        b: `${data.rowId}${data.rwoId}`,
      });
    },
  },
});
