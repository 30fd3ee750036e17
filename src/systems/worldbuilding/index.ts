// Simple World-Building. Each GM invents its values, so the GM maps them, or each is asked for once.
import type { GameSystem } from "../game-system.js";
import { numberAt } from "../paths.js";
import { ofType } from "../readings.js";
import { attribute, goods, ids } from "./goods.js";

export const worldbuilding: GameSystem = {
  ids,
  testDice: "1d20",
  isCharacter: ofType("character"),
  goods,
  carrierOf: (actor) => ({
    strength: numberAt(actor, attribute("str")) ?? numberAt(actor, attribute("strength")),
  }),
  experience: {
    path: (actor) => ["xp", "experience"].map(attribute).find((path) => numberAt(actor, path) !== undefined),
  },
  effects: { typedMaximum: (_, max) => max },
  sheet: { nav: "nav.sheet-tabs", body: "section.sheet-body", link: "item" },
};
