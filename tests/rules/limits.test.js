// The stated limits, by each of the public functions that could be given too much.
import { expect, test } from "vitest";
import * as rules from "../../src/rules/index.js";

const fighter = { draw: 0, aim: 0, defence: 10, drop: 0.5 };
const javelin = { test: "1d20", agility: 0, skill: 0, damageDie: "1d6", throwsLeft: 1, best: 0 };

test.each(
  Object.entries({
    odds: rules.odds,
    rollWith: (formula) => rules.rollWith(rules.seeded(1), formula),
    chanceOf: (dice) => rules.chanceOf({ dice, bonuses: [], difficulty: 10 }),
    "adviseJavelin's test": (test) => rules.adviseJavelin({ ...javelin, test }),
    "adviseJavelin's damage": (damageDie) => rules.adviseJavelin({ ...javelin, damageDie }),
    adviseArchery: (test) => rules.adviseArchery({ test, skill: 0, targets: [10], streak: 0 }),
    adviseGunfight: (test) => rules.adviseGunfight({ test, maxBid: 5, me: fighter, foe: fighter }),
    attackDamage: (damage) => rules.attackDamage({ attack: 0, damage }, { ac: 10, hp: 5 }),
  }),
)("%s refuses too many dice, and too many sides", (_, take) => {
  expect(() => take("1001d6")).toThrow(/dice.tooMany/);
  expect(() => take("1d1001")).toThrow(/dice.sides/);
});

test("imports refuse more than 10 MB", () => {
  const text = "x".repeat(10_000_001);
  const columns = { date: "a", high: "b", low: "c", precipitation: "d" };
  expect(() => rules.parseMatrix(text)).toThrow(/importTooLarge/);
  expect(() => rules.fitClimate(text, { columns, units: "metric" })).toThrow(/importTooLarge/);
});

test("a long matrix is refused for its topics, and never for its length alone", () => {
  expect(() => rules.parseMatrix("Mill\tOld.\n".repeat(200_000))).toThrow(/conversations.tooMany/);
  expect(rules.parseMatrix(`Mill\t${"x".repeat(600)}\n`.repeat(2000)).topics).toHaveLength(2000);
});
