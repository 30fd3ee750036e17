import fc from "fast-check";
import { expect, test } from "vitest";
import { divideHoard } from "../../../src/rules/encumbrance/hoard.js";
import { bandsFor, RULESETS } from "../../../src/rules/encumbrance/rulesets.js";
import { leaveBehind, paceOfParty, shareTheLoad } from "../../../src/rules/encumbrance/share.js";
import { range, sum } from "../../../src/rules/numbers.js";

const member = (strength, fixed, lots = []) => ({
  bands: bandsFor(RULESETS["swords-wizardry"], { strength }),
  weight: fixed + sum(lots.map(({ count, weight }) => count * weight)),
  lots,
});
const coins = (id, count, value) => ({ id, count, weight: 0.1, value });

const lot = fc.record({
  count: fc.constantFrom(1, 1, 1, 2, 3),
  weight: fc.integer({ min: 1, max: 45 }),
  value: fc.nat(50),
});
const anyMember = fc
  .tuple(fc.integer({ min: 3, max: 18 }), fc.integer({ min: 10, max: 80 }), fc.array(lot, { maxLength: 2 }))
  .map(([strength, fixed, lots]) =>
    member(
      strength,
      fixed,
      lots.map((entry, i) => ({ ...entry, id: `lot${i}` })),
    ),
  );
const smallParty = fc.array(anyMember, { minLength: 2, maxLength: 3 });

function after(members, moves) {
  const weights = members.map(({ weight }) => weight);
  const given = new Map();
  for (const { from, to, id, count } of moves) {
    const source = members[from].lots.find((entry) => entry.id === id);
    given.set(source, (given.get(source) ?? 0) + count);
    expect(given.get(source)).toBeLessThanOrEqual(source.count);
    weights[from] -= count * source.weight;
    if (to !== undefined) weights[to] += count * source.weight;
  }
  return members.map((one, i) => ({ ...one, weight: weights[i] }));
}

const splits = (count, ways) =>
  ways === 1
    ? [[count]]
    : range(0, count).flatMap((n) => splits(count - n, ways - 1).map((rest) => [n, ...rest]));

/** Tries every way of dealing out every piece. */
function bruteForce(members) {
  const lots = members.flatMap((one, from) => one.lots.map((entry) => ({ ...entry, from })));
  let best = { speed: -1 };
  (function deal(index, weights, transfers) {
    if (index === lots.length) {
      const speed = paceOfParty(members.map(({ bands }, i) => ({ bands, weight: weights[i] })));
      if (speed > best.speed || (speed === best.speed && transfers < best.transfers))
        best = { speed, transfers };
      return;
    }
    const { count, weight, from } = lots[index];
    for (const split of splits(count, members.length)) {
      const next = weights.map((load, i) => load + (split[i] - (i === from ? count : 0)) * weight);
      deal(index + 1, next, transfers + split.filter((n, i) => n && i !== from).length);
    }
  })(
    0,
    members.map(({ weight }) => weight),
    0,
  );
  return best;
}

test("sharing finds the best pace in the fewest transfers, as brute force does", () => {
  fc.assert(
    fc.property(smallParty, (members) => {
      const { speed, moves } = shareTheLoad(members);
      expect({ speed, transfers: moves.length }).toEqual(bruteForce(members));
      expect(paceOfParty(after(members, moves))).toBe(speed);
    }),
    { numRuns: 400 },
  );
});

test("sharing a large stack among things that do not divide finds the best pace too", () => {
  fc.assert(
    fc.property(smallParty, fc.integer({ min: 7, max: 14 }), ([first, ...others], count) => {
      const lots = [...first.lots.slice(0, 1), { id: "ingots", count, weight: 4, value: 1 }];
      const members = [member(12, 30, lots), ...others];
      expect(shareTheLoad(members).speed).toBe(bruteForce(members).speed);
    }),
    { numRuns: 60 },
  );
});

test("coins fill the gaps that are left once a large thing has moved", () => {
  const anvil = { id: "anvil", count: 1, weight: 39, value: 1 };
  const members = [member(10, 46, [coins("gp", 560, 1)]), member(10, 75, [anvil]), member(10, 21)];
  const { speed, moves } = shareTheLoad(members);
  expect([speed, moves.length]).toEqual([12, 3]);
});

test("only as many coins move as it takes", () => {
  const plan = shareTheLoad([member(13, 84, [coins("gp", 1000, 1)]), member(18, 20), member(10, 70)]);
  expect(plan).toEqual({ speed: 12, moves: [{ from: 0, to: 1, id: "gp", count: 990 }] });
});

test("the copper is left before the gold, and what is needed is never left", () => {
  const rations = { id: "rations", count: 1, weight: 5, value: 0, needed: true };
  const members = [member(10, 50, [coins("gp", 200, 1), coins("cp", 400, 0.01), rations]), member(10, 70)];
  expect(shareTheLoad(members).speed).toBe(9);
  expect(leaveBehind(members, 9)).toMatchObject({ speed: 12, left: [{ from: 0, id: "cp", count: 250 }] });
});

test("leaving things behind gives the pace that it promises", () => {
  fc.assert(
    fc.property(smallParty, (members) => {
      const advice = leaveBehind(members, shareTheLoad(members).speed);
      if (advice)
        expect(paceOfParty(after(members, [...advice.left, ...advice.moves]))).toBeGreaterThanOrEqual(
          advice.speed,
        );
    }),
  );
});

test("a hoard is shared evenly, the porter takes what nobody else can, and the copper stays", () => {
  const takers = [member(10, 50), member(10, 50), { ...member(10, 70), isPorter: true }];
  const gem = { id: "gem", count: 1, weight: 0, value: 100 };
  const { taken, left, shares } = divideHoard(
    takers,
    [coins("cp", 1000, 0.01), coins("gp", 300, 1), gem],
    12,
  );
  expect(taken.filter(({ id }) => id === "gp").map(({ count }) => count)).toEqual([100, 200]);
  expect(shares).toEqual([202, 201, 1]);
  expect(left).toEqual([{ id: "cp", count: 600 }]);
});

test("dividing a hoard loses nothing and keeps the pace", () => {
  fc.assert(
    fc.property(smallParty, fc.array(lot), (members, found) => {
      const hoard = found.map((entry, i) => ({ ...entry, id: `found${i}` }));
      const speed = paceOfParty(members);
      const { taken, left } = divideHoard(members, hoard, speed);
      for (const { id, count } of hoard)
        expect(sum([...taken, ...left].map((part) => (part.id === id ? part.count : 0)))).toBe(count);
      const loaded = after(
        [...members, { weight: 0, lots: hoard }],
        taken.map((part) => ({ ...part, from: members.length })),
      );
      expect(paceOfParty(loaded.slice(0, -1))).toBe(speed);
    }),
  );
});
