import fc from "fast-check";
import { expect, test } from "vitest";
import { defenceAgainst, partsOf, sharesKind } from "../../../src/rules/war/kinds.js";
import { blastDamage, routineDamage } from "../../../src/rules/war/troop.js";
import { troop } from "./support.js";

const left = (defences, kinds, isArea) =>
  defenceAgainst({ immune: "", resists: "", ...defences }, kinds, isArea)?.(11) ?? 11;

test.each([
  [{ immune: "slashing except silver, magic" }, "slashing", 0],
  [{ immune: "slashing except silver, magic" }, "Slashing, Silvered", 11],
  [{ immune: "slashing (except from silver and magical weapons)" }, "slashing, magic", 11],
  [{ immune: "poison; slashing except magic" }, "poison, magic", 0],
  [{ immune: "weapons except magic" }, "", 0],
  [{ immune: "weapons except magic" }, "fire", 11],
  [{ immune: "nonmagical weapons" }, "piercing", 0],
  [{ immune: "nonmagical weapons" }, "piercing, magic", 11],
  [{ immune: "all except good & silver" }, "silver", 0],
  [{ immune: "all except good & silver" }, "silver, good", 11],
  [{ immune: "cold" }, "slashing, cold iron", 11],
  [{ resists: "cold; piercing unless silver" }, "piercing", 5],
  [{ resists: "cold; piercing unless silver" }, "piercing, silver", 11],
  [{ resists: "fire 10, all 3" }, "fire", 1],
  [{ resists: "fire 20" }, "fire", 0],
  [{ vulnerable: "fire" }, "fire", 22],
  [{ vulnerable: "fire 50%" }, "fire", 16],
  [{ vulnerable: "silver 5" }, "slashing, silver", 16],
  [{ resists: "fire", vulnerable: "fire" }, "fire", 10],
])("%o leaves of 11 “%s” damage %i", (defences, kinds, expected) => {
  expect(left(defences, kinds)).toBe(expected);
});

test("an area attack is no weapon", () => {
  expect(left({ immune: "weapons" }, "", true)).toBe(11);
});

test("lists that were typed with slashes or semicolons mean what they did", () => {
  expect([sharesKind("fire", "acid/fire"), left({ immune: "cold/fire; acid" }, "fire")]).toEqual([true, 0]);
});

test.each([
  ["2d6 + 3 + 1d8", "slashing + fire", ["2d6+3 slashing", "+1d8 fire"]],
  ["1d4 − 1 + 2d6 + 1", "piercing+poison", ["1d4−1 piercing", "+2d6+1 poison"]],
  ["1 + 1d4", "piercing + poison", ["1 piercing", "+1d4 poison"]],
  ["1d6 + 2 + 1", "slashing + cold", ["1d6+2 slashing", "+1 cold"]],
  ["1d8 + 1d6", "slashing, +1 sword", ["1d8+1d6 slashing,+1sword"]],
  ["1d8", "slashing + fire", ["1d8 slashing,fire"]],
])("%s of “%s” has its parts", (damage, kinds, expected) => {
  const tight = (text) => text.replaceAll(" ", "");
  expect(partsOf(damage, kinds).map((part) => `${tight(part.damage)} ${tight(part.kinds)}`)).toEqual(
    expected,
  );
});

const dragon = {
  ...troop("levy").melee,
  bonuses: [0, 0],
  damages: ["2d10 + 8 + 2d6", "2d6 + 8"],
  kinds: ["piercing + fire", "slashing"],
};
const against = (defences, routine = dragon) =>
  routineDamage(routine, [0, Infinity], troop("levy", { hp: 500, ...defences }), -50, "none");

test("each attack, and each part of it, meets the defences by itself", () => {
  const defences = [{}, { immune: "fire" }, { immune: "piercing" }, { immune: "slashing" }, { dr: 5 }];
  expect(defences.map((one) => Math.round(against(one).raw / 0.95))).toEqual([41, 34, 22, 26, 31]);
});

test("regeneration mends the attacks that do not stop it, whatever gets past the reduction", () => {
  const share = (defences) => against({ hp: 1, ...defences }).mendable;
  expect(
    [{ bypass: "fire" }, { bypass: "fire", stoppedBy: "" }, { stoppedBy: "fire, slashing" }].map(share),
  ).toEqual([expect.closeTo(0.5), 1, 0]);
});

test("an area attack's parts meet the defences by themselves", () => {
  const blast = { damage: "10 + 6", difficulty: 40, kinds: "fire + radiant" };
  expect(blastDamage(blast, troop("levy", { resists: "fire" }), 0).raw).toBe(11);
});

test("whatever is typed, a resistance or an immunity never adds to the damage", () => {
  const words = fc.constantFrom(..."fire|weapons|all|except|magic|10|50%|500%|+|&|;|,|(|)|/|\n".split("|"));
  const text = fc.array(words, { maxLength: 6 }).map((list) => list.join(" "));
  fc.assert(
    fc.property(text, text, text, (kinds, resists, immune) => {
      const { raw } = against({ hp: 5, resists, immune }, { ...dragon, kinds });
      return raw >= 0 && raw <= 41 * 0.95 + 1e-9;
    }),
  );
});
