// Simple World-Building. Each GM invents its values, so the GM maps them, or each is asked for once.
import type { GameSystem } from "../game-system.js";
import { ofType } from "../readings.js";
import { goods, ids } from "./goods.js";

export const worldbuilding: GameSystem = {
  ids,
  testDice: "1d20",
  isCharacter: ofType("character"),
  goods,
  effects: { typedMaximum: (_, max) => max },
  sheet: { nav: "nav.sheet-tabs", body: "section.sheet-body", link: "item" },
};
