import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chanceOf } from "../../src/rules/dice/chance.js";
import { parseFormula, tidyFormula } from "../../src/rules/dice/formula.js";
import { counted, isInForce, taggedWith } from "../../src/rules/dice/modifiers.js";
import { odds } from "../../src/rules/dice/odds.js";
import { seeded } from "../../src/rules/dice/random.js";
import { fits, rollWith } from "../../src/rules/dice/rolled.js";
import { makeRoll, passed, recording, replaying } from "../../src/rules/dice/test.js";
import { range, sum } from "../../src/rules/numbers.js";

const atLeast = (formula, n) => sum([...odds(formula)].filter(([total]) => total >= n).map(([, p]) => p));
const mean = (formula) => sum([...odds(formula)].map(([total, p]) => total * p));
const refusal = (code) => expect.objectContaining({ code });

const smallDice = fc.record({
  sign: fc.constantFrom(1, -1),
  count: fc.integer({ min: 1, max: 4 }),
  sides: fc.integer({ min: 1, max: 5 }),
  end: fc.constantFrom("", "kh", "kl"),
  kept: fc.integer({ min: 1, max: 5 }),
});
const written = (terms) =>
  terms.map((d) => `${d.sign < 0 ? "-" : "+"}${d.count}d${d.sides}${d.end && d.end + d.kept}`).join(" ");

/** Every way that the dice can fall, one total each. */
function everyTotal({ sign, count, sides, end, kept }) {
  const throws = range(1, count).reduce(
    (all) => all.flatMap((t) => range(1, sides).map((f) => [...t, f])),
    [[]],
  );
  const order = (a, b) => (end === "kl" ? a - b : b - a);
  return throws.map((faces) => sign * sum(faces.sort(order).slice(0, end ? kept : count)));
}

describe("odds", () => {
  test("check values", () => {
    expect([...odds("1d12 - 1d12").keys()]).toEqual(range(-11, 11));
    expect(odds("1d12 - 1d12").get(0)).toBeCloseTo(12 / 144, 12);
    expect(atLeast("1d12 - 1d12", 0)).toBeCloseTo(78 / 144, 12);
    expect(mean("2d6kh1")).toBeCloseTo(161 / 36, 12);
    expect(atLeast("3d6", 13)).toBeCloseTo(56 / 216, 12);
  });

  test("agree with counting every throw", () => {
    fc.assert(
      fc.property(fc.array(smallDice, { minLength: 1, maxLength: 2 }), (terms) => {
        const totals = terms.map(everyTotal).reduce((a, b) => a.flatMap((x) => b.map((y) => x + y)));
        const counts = new Map();
        for (const total of totals) counts.set(total, (counts.get(total) ?? 0) + 1);
        const result = odds(written(terms));
        expect(result.size).toBe(counts.size);
        for (const [total, n] of counts) expect(result.get(total)).toBeCloseTo(n / totals.length, 12);
      }),
    );
  });

  test("keep their precision in the far tails", () => {
    expect(odds("100d20").get(100) / 20 ** -100).toBeCloseTo(1, 10);
    expect(odds("100d20").get(1999) / (100 * 20 ** -100)).toBeCloseTo(1, 10);
    expect(sum([...odds("1000d6kh999").values()])).toBeCloseTo(1, 8);
  });

  test.each([
    ["D20", "1d20"],
    ["d%", "1d100"],
    [" 2 d6+1 ", "2d6 + 1"],
    ["1d12 − 1d12", "1d12 - 1d12"],
    ["1d12\u00a0–\u00a01D12", "1d12 - 1d12"],
    ["2D20KH", "2d20kh1"],
    ["1d6 + -1", "1d6 - 1"],
    ["-1d4 + 2 + 3", "5 - 1d4"],
    ["0d6", "0"],
  ])("read %j as %s", (typed, tidy) => {
    expect(tidyFormula(typed)).toBe(tidy);
    expect(odds(typed)).toEqual(odds(tidy));
  });

  test.each(["", "1d6x", "2 3", "1d6 1d6", "1d6 +", "1d6 * 2", "1.5", "@str", "4d6kh0"])(
    "%j has none",
    (text) => {
      expect(parseFormula(text)).toBeNull();
      expect(() => odds(text)).toThrow(refusal("dice.noOdds"));
    },
  );

  test.each([
    ["1001d6", "dice.tooMany"],
    ["600d6 + 600d6x", "dice.tooMany"],
    ["1d1001", "dice.sides"],
    ["1d0", "dice.sides"],
    ["1000d1000kh500", "dice.keep"],
    ["1d6 + 99999999999", "dice.number"],
    [20, "badInput"],
  ])("%j is refused by name", (text, code) => {
    expect(() => odds(text)).toThrow(refusal(code));
  });
});

describe("a test", () => {
  const label = { text: "Climb" };
  const climb = { label, dice: "d20", difficulty: 14, bonuses: [{ label, amount: 3 }] };
  const dice =
    (...faces) =>
    async (formula) => ({ formula, total: faces[0], faces: [faces.shift()] });

  test("passes on meeting the difficulty, and on no face by itself", async () => {
    expect(passed(await makeRoll(climb, dice(11)))).toBe(true);
    expect(passed(await makeRoll(climb, dice(10)))).toBe(false);
    expect(passed(await makeRoll({ ...climb, difficulty: 24 }, dice(20)))).toBe(false);
    expect(passed(await makeRoll({ ...climb, difficulty: 4 }, dice(1)))).toBe(true);
  });

  test("takes the better or the worse of two rolls, and dice as a bonus", async () => {
    const blessed = { ...climb, bonuses: [...climb.bonuses, { label, amount: "1d4" }] };
    const { total, terms } = await makeRoll({ ...blessed, edge: "advantage" }, dice(5, 12, 2));
    expect(total).toBe(17);
    expect(terms).toMatchObject([{ amount: 12, dropped: 5 }, { amount: 3 }, { amount: 2 }]);
    expect((await makeRoll({ ...blessed, edge: "disadvantage" }, dice(5, 12, 2))).total).toBe(10);
  });

  test("has an exact chance, or none", () => {
    expect(chanceOf(climb)).toBeCloseTo(0.5, 12);
    expect(chanceOf({ ...climb, edge: "advantage" })).toBeCloseTo(0.75, 12);
    expect(chanceOf({ ...climb, edge: "disadvantage" })).toBeCloseTo(0.25, 12);
    expect(chanceOf({ ...climb, bonuses: [{ label, amount: "1d4" }] })).toBeCloseTo(0.475, 12);
    expect(chanceOf({ ...climb, dice: "1d20x" })).toBeNull();
  });

  test("comes out the same for the referee as for the player who rolled", async () => {
    const random = seeded(1);
    const record = [];
    const roller = recording(async (formula) => rollWith(random, formula), record);
    const request = { ...climb, edge: "advantage" };
    const result = await makeRoll(request, roller);
    expect(await makeRoll(request, replaying(record))).toEqual(result);
    await expect(makeRoll(request, replaying(record.slice(1)))).rejects.toThrow(refusal("dice.misfit"));
  });

  test("dice fit their formula only with the right faces and total", () => {
    fc.assert(
      fc.property(fc.array(smallDice, { minLength: 1, maxLength: 3 }), fc.nat(), (terms, seed) => {
        const formula = written(terms);
        const rolled = rollWith(seeded(seed), formula);
        expect(fits(formula, rolled)).toBe(true);
        expect(fits(formula, { ...rolled, total: rolled.total + 1 })).toBe(false);
        expect(fits(formula, { ...rolled, faces: rolled.faces.with(0, 6) })).toBe(false);
        expect(fits("1d100", rolled)).toBe(false);
      }),
    );
  });
});

test("a modifier counts by its tags, its condition and its end", () => {
  const cold = { id: "cold", amount: -1, tags: ["skill"], until: 600 };
  const blur = { id: "blur", amount: 3, tags: ["defence"], condition: "the foe relies on sight" };
  expect(taggedWith([cold, blur], ["test", "skill"])).toEqual([cold]);
  expect(counted([cold, blur], [])).toEqual([cold]);
  expect(counted([cold, blur], ["blur"])).toEqual([cold, blur]);
  expect([isInForce(cold, 599), isInForce(cold, 600), isInForce(blur, 1e9)]).toEqual([true, false, true]);
});
