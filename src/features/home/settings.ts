import { defaultTestDice, rollable, testDice, testDiceSetting } from "../../foundry/dice.js";
import { isOn, switchableFeatures, switchFeature } from "../../foundry/features.js";
import { template } from "../../foundry/module.js";
import { settingsPanels } from "../../foundry/registries.js";
import type { View } from "../../foundry/views/view.js";
import { t } from "../../foundry/words.js";
import { parseFormula } from "../../rules/dice/formula.js";

const USUAL_DICE = ["1d20", "3d6", "1d12 - 1d12"];

export async function settingsPanel(): Promise<View> {
  const sections = Object.fromEntries(
    await Promise.all(settingsPanels.all().map(async (entry) => [entry.id, await entry.view()] as const)),
  );
  return {
    key: "settings-panel",
    templates: [template("home/settings")],
    context: () => ({
      features: switchableFeatures().map(({ id }) => ({
        id,
        on: isOn(id),
        name: t(`Feature.${id}.name`),
        hint: t(`Feature.${id}.hint`),
      })),
      testDice: testDiceSetting.get(),
      defaultDice: defaultTestDice(),
      hasNoOdds: !parseFormula(testDice()),
      usualDice: USUAL_DICE,
      sections: settingsPanels.active().map(({ id }) => id),
    }),
    slots: () => sections,
    actions: {
      feature: ({ data, value }) => switchFeature(data.id ?? "", value !== ""),
      testDice: ({ value }) => testDiceSetting.set(value.trim() && rollable(value)),
      usualDice: ({ data, field }) => (field("testDice"), testDiceSetting.set(data.dice ?? "")),
    },
  };
}
