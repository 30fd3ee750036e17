import { expect, it } from "vitest";
import { plainDice } from "../../src/systems/sheet-dice.js";

it.each([
  ["d6", "1d6"],
  ["+1d6+2", "1d6 + 2"],
  ["2d6 − 1", "2d6 - 1"],
  ["1d8r<2[fire] + 3", "1d8 + 3"],
  ["1d8 - @mod + 2", "1d8 + 2"],
  ["1d6 + min(@abilities.str.mod, 0)[Strength]", "1d6"],
  ["(1d6 + 1)[cold] + 1d4", "1d6 + 1d4 + 1"],
  ["1d6 + poison", "1d6"],
  ["1d6 or by weapon", "1d6"],
  ["1", "1"],
  ["by weapon", undefined],
  ["5000d6", undefined],
  ["", undefined],
])("the plain dice in %j are %j", (text, expected) => expect(plainDice(text)).toBe(expected));

it("folds a bonus in", () => expect(plainDice("1d6 + 1", -3)).toBe("1d6 - 2"));
