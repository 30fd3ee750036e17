// Simple World-Building. Each GM invents its values, so the GM maps them, or each is asked for once.
import { COINS } from "../../rules/encumbrance/goods.js";
import type { GameSystem } from "../game-system.js";
import { listedGoods } from "../inventory/listed.js";
import { METALS } from "../inventory/reader.js";
import { numberAt } from "../paths.js";
import { ofType } from "../readings.js";

const attribute = (name: string | undefined) => `system.attributes.${name}.value`;

export const worldbuilding: GameSystem = {
  ids: ["worldbuilding"],
  testDice: "1d20",
  isCharacter: ofType("character"),
  goods: {
    ...listedGoods({
      fields: { weight: "system.weight", quantity: "system.quantity" },
      coins: (coin) => [coin, METALS[COINS.indexOf(coin)]].map(attribute),
    }),
    carrier: (actor) => ({
      strength: numberAt(actor, attribute("str")) ?? numberAt(actor, attribute("strength")),
    }),
    thingType: "item",
  },
  effects: { typedMaximum: (_, max) => max },
  sheet: { nav: "nav.sheet-tabs", body: "section.sheet-body", link: "item" },
};
