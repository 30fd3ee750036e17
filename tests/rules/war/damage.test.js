import { describe, expect, test } from "vitest";
import { seeded } from "../../../src/rules/dice/random.js";
import { parseFormula } from "../../../src/rules/dice/formula.js";
import { attackDamage } from "../../../src/rules/public.js";
import { damageTable } from "../../../src/rules/war/damage-table.js";
import { HOUSE } from "../../../src/rules/war/house.js";
import { blastDamage, routineDamage } from "../../../src/rules/war/troop.js";
import { troop } from "./support.js";

test.each([
  [{ attack: 4, damage: "2d4+4", threat: 18, multiplier: 2 }, { ac: 16, hp: 6 }, 4.6575, 2.7],
  [{ attack: 2, damage: "1d8+1", threat: 19, multiplier: 2 }, { ac: 13, hp: 5 }, 3.025, 1.849497],
  [{ attack: 8, damage: "2d8+7" }, { ac: 15, hp: 4 }, 11.76, 2.8],
  [{ attack: 1, damage: "1d6−1", multiplier: 3 }, { ac: 11, hp: 16, dr: 5 }, 0.077662, 0.069007],
])("the check value for %o against %o", (attack, defender, raw, effective) => {
  const damage = attackDamage(attack, defender);
  expect(damage.raw).toBeCloseTo(raw, 5);
  expect(damage.effective).toBeCloseTo(effective, 5);
});

test("a 1 misses and a 20 hits, and a blow that cannot get through is worth nothing", () => {
  const raw = (attack, more) =>
    attackDamage({ attack, damage: 10, criticals: "none" }, { ac: 15, hp: 5, ...more });
  expect([raw(100).raw, raw(-100).raw]).toEqual([9.5, 0.5]);
  expect(raw(0, { dr: 10 })).toEqual({ raw: 0, effective: 0 });
});

test("each game system's own criticals", () => {
  const raw = (criticals, attack = 4) =>
    attackDamage({ attack, damage: "1d8 + 3", criticals }, { ac: 15, hp: 9 }).raw;
  expect(raw("none")).toBeCloseTo(0.5 * 7.5);
  expect(raw("extraDice")).toBeCloseTo(0.5 * 7.5 + 0.05 * 4.5);
  // At +9 a 6 hits and a 16 is critical. At +14 a 1 would hit, and is a step worse.
  expect(raw("margin", 9)).toBeCloseTo(0.5 * 7.5 + 0.25 * 15);
  expect(raw("margin", 14)).toBeCloseTo(0.45 * 7.5 + 0.5 * 15);
  // A 20 makes a miss a hit, but a miss by 10 only a miss.
  expect([raw("margin", -14), raw("margin", -15)].map((mean) => mean.toFixed(3))).toEqual(["0.375", "0.000"]);
});

test("bad input is refused by name", () => {
  expect(() => attackDamage({ attack: 1, damage: "1d6" }, { ac: 10, hp: 0 })).toThrow(/hp/);
  expect(() => attackDamage({ attack: 1, damage: "a sword" }, { ac: 10, hp: 4 })).toThrow(/noOdds/);
  expect(() => attackDamage({ attack: 1, damage: "900d900" }, { ac: 10, hp: 4 })).toThrow(/wideDamage/);
});

describe("unit damage is within 2% of rolling for every soldier", () => {
  const ROUTINES = 120_000;
  test.each([
    ["hobgoblins", "hobgoblins"],
    ["levy", "knights"],
    ["orcs", "goblins"],
    ["trolls", "militia"],
    ["knights", "trolls"],
    ["swordsmen", "skeletons"],
    ["goblins", "skeletons"],
  ])("%s against %s", (ours, theirs) => {
    const [{ melee }, enemy] = [troop(ours), troop(theirs)];
    const random = seeded(5);
    const die = (sides) => 1 + Math.floor(random() * sides);
    const hits = (face, bonus) => face === 20 || (face > 1 && face + bonus >= enemy.ac);
    const dr = enemy.bypass === melee.kinds ? 0 : enemy.dr;
    let lost = 0;
    melee.bonuses.forEach((bonus, i) => {
      const {
        dice: [{ sides }],
        constant,
      } = parseFormula(melee.damages[i]);
      let left = enemy.hp;
      for (let n = 0; n < ROUTINES; n++) {
        const face = die(20);
        if (!hits(face, bonus)) continue;
        let damage = 0;
        for (
          let times = face >= melee.threat && hits(die(20), bonus) ? melee.multiplier : 1;
          times > 0;
          times--
        )
          damage += die(sides) + constant;
        const taken = Math.min(left, Math.max(0, Math.max(1, damage) - dr));
        lost += taken;
        left = left - taken || enemy.hp;
      }
    });
    const { effective } = routineDamage(melee, [0, Infinity], enemy, enemy.ac, "confirmed");
    expect(Math.abs(lost / ROUTINES / effective - 1)).toBeLessThan(0.02);
  });
});

test("bypass, resistance and immunity go by the kind of damage, however it is written", () => {
  const raw = (changes) => {
    const routine = { ...troop("levy").melee, damages: ["8"], kinds: "Piercing, silver" };
    return routineDamage(routine, [0, 1], troop("levy", changes), -50, "none").raw / 0.95;
  };
  const defences = [
    {},
    { dr: 5 },
    { dr: 5, bypass: "magic; SILVER" },
    { resists: "piercing" },
    { immune: "piercing" },
  ];
  expect(defences.map(raw).map(Math.round)).toEqual([8, 3, 8, 4, 0]);
});

test("in an area the expected share saves, and nobody loses more than they have", () => {
  const blast = { damage: "10", difficulty: 11, kinds: "" };
  expect(blastDamage(blast, troop("militia"), 0)).toEqual({ raw: 7.5, effective: 5.5 });
  expect(blastDamage({ ...blast, negates: true }, troop("militia"), 0).effective).toBe(3);
});

test("the damage table falls with range and with cover", () => {
  const { ranged } = damageTable(troop("archers"), troop("orcs"), HOUSE, "confirmed");
  const at = (attack) =>
    25 * attackDamage({ attack, damage: "1d8", multiplier: 3 }, { ac: 13, hp: 7 }).effective;
  expect(ranged.map((row) => row.length)).toEqual([10, 10, 10]);
  expect(ranged[0][0]).toBeCloseTo(at(3));
  expect(ranged[1][1]).toBeCloseTo(at(1) / 2);
  expect(ranged[2][2]).toBeCloseTo(at(-1) / 4);
  expect(damageTable(troop("goblins"), troop("orcs"), HOUSE, "confirmed").ranged[0]).toHaveLength(5);
});
