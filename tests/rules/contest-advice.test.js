import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { solveZeroSum } from "../../src/rules/contests/zero-sum.js";
import { adviseArchery, adviseGunfight, adviseJavelin, odds } from "../../src/rules/index.js";
import { range, sum } from "../../src/rules/numbers.js";

describe("check values", () => {
  test.each([
    [3, 0, 11, 26.116766],
    [1, 0, 7, 17.510417],
    [1, 30, 16, 30.465278],
  ])("javelin, %i left, best %i", (throwsLeft, best, difficulty, expected) => {
    const advice = adviseJavelin({
      test: "1d12-1d12",
      agility: 12,
      skill: 10,
      damageDie: "1d6",
      throwsLeft,
      best,
    });
    expect(advice).toEqual({ difficulty, expected: expect.closeTo(expected, 5) });
  });

  test.each([
    ["1d20", 5, [10, 12, 14, 16, 18, 20], 0, 1, 17.923343],
    ["1d20", 5, [20], 3, 2, 5.560345],
    ["1d12-1d12", 12, [8, 10, 12, 14, 16, 18], 0, 1, 29.596143],
  ])("archery, %s + %i at %j", (dice, skill, targets, streak, ticks, expected) => {
    expect(adviseArchery({ test: dice, skill, targets, streak })).toEqual({
      ticks,
      expected: expect.closeTo(expected, 5),
    });
  });

  test.each([
    ["1d12-1d12", [10, 18, 10, 1], [13, 14, 10, 1], 5, 0.062391],
    ["1d20", [2, 10, 12, 1], [4, 9, 12, 0.5], 4, -0.172031],
  ])("gunfight on %s", (dice, me, foe, bid, value) => {
    const fighter = ([draw, aim, defence, drop]) => ({ draw, aim, defence, drop });
    const advice = adviseGunfight({ test: dice, maxBid: 10, me: fighter(me), foe: fighter(foe) });
    expect(advice).toEqual({ mix: range(0, 10).map((b) => +(b === bid)), value: expect.closeTo(value, 5) });
  });
});

const small = (min, max) => fc.integer({ min, max });
const chance = (dice, needed) => sum([...odds(dice)].map(([total, p]) => (total >= needed ? p : 0)));

test("javelin advice agrees with trying every line of play", () => {
  const worth = (q, left, best) => {
    if (left === 0) return best;
    const flights = [...odds(`1d3 - 1d3 + 1d2 + ${q.skill}`)];
    const after = (d) => sum(flights.map(([x, p]) => p * worth(q, left - 1, Math.max(best, d + x))));
    const named = (d, p = chance("1d4", d - q.agility)) => p * after(d) + (1 - p) * worth(q, left - 1, best);
    return Math.max(...range(0, 8).map((d) => named(d)));
  };
  const question = fc.record({
    agility: small(-6, 3),
    skill: small(-9, 9),
    throwsLeft: small(1, 2),
    best: small(0, 20),
  });
  fc.assert(
    fc.property(question, (q) => {
      const { expected } = adviseJavelin({ ...q, test: "1d4", flight: "1d3 - 1d3", damageDie: "1d2" });
      expect(expected).toBeCloseTo(worth(q, q.throwsLeft, q.best), 8);
    }),
  );
});

test("archery advice is the cost of its own best shot, and no other shot is cheaper", () => {
  const question = fc.record({
    test: fc.constantFrom("1d20", "3d6", "1d12 - 1d12"),
    skill: small(-5, 25),
    targets: fc.array(small(0, 35), { minLength: 1, maxLength: 4 }),
    streak: small(0, 30),
  });
  fc.assert(
    fc.property(question, (q) => {
      const rest = (targets, streak) =>
        targets.length ? adviseArchery({ ...q, targets, streak }).expected : 0;
      const cost = (ticks) => {
        const p = chance(q.test, q.targets[0] - q.skill - (ticks === 1 ? -1 - q.streak : ticks - 2));
        const streak = ticks === 1 ? q.streak + 1 : 0;
        return ticks + p * rest(q.targets.slice(1), streak) + (1 - p) * rest(q.targets, streak);
      };
      const { ticks, expected } = adviseArchery(q);
      expect(cost(ticks)).toBeCloseTo(expected, 7);
      expect(Math.min(...range(1, 55).map(cost))).toBeCloseTo(expected, 7);
    }),
    { numRuns: 30 },
  );
});

test("an equilibrium guarantees its value to both sides", () => {
  const row = fc.array(
    small(-4, 4).map((n) => n / 4),
    { minLength: 5, maxLength: 5 },
  );
  fc.assert(
    fc.property(fc.array(row, { minLength: 5, maxLength: 5 }), (payoffs) => {
      const { mix, value } = solveZeroSum(payoffs);
      expect(sum(mix)).toBeCloseTo(1, 9);
      const worstCase = Math.min(...range(0, 4).map((j) => sum(mix.map((p, i) => p * payoffs[i][j]))));
      expect(worstCase).toBeCloseTo(value, 7);
      expect(solveZeroSum(range(0, 4).map((j) => payoffs.map((r) => -r[j]))).value).toBeCloseTo(-value, 7);
    }),
  );
});

test("a bad question is refused by its field", () => {
  const refusal = (code, details = {}) =>
    expect.objectContaining({ code, details: expect.objectContaining(details) });
  const question = { test: "1d20", skill: 5, targets: [10] };
  expect(() => adviseArchery({ ...question, skill: NaN })).toThrow(refusal("badField", { field: "skill" }));
  expect(() => adviseArchery({ ...question, targets: [] })).toThrow(
    refusal("badField", { field: "targets" }),
  );
  expect(() => adviseArchery({ ...question, test: "1d20x" })).toThrow(refusal("dice.noOdds"));
  expect(() => adviseArchery({ ...question, test: "900d900" })).toThrow(refusal("dice.tooWide"));
});
