import { expect, test } from "vitest";
import { makeRoll } from "../../../src/rules/dice/test.js";
import {
  castingRoll,
  DEATH_SPELLS,
  DEGREES,
  knows,
  pointsFor,
  resistanceRoll,
  resolveCasting,
  SPELLS,
  unbindingDamage,
} from "../../../src/rules/downtime/necromancy.js";
import { DAY, HOUR } from "../../../src/rules/downtime/units.js";
import { sum } from "../../../src/rules/numbers.js";
import {
  readNecromancer,
  readResistance,
  readSlots,
  spellAdoption,
  spellLevelOf,
} from "../../../src/systems/magic.js";
import { Character, refuses } from "./support.js";

const MASTER = {
  degree: "master",
  intelligence: 3,
  willpower: 2,
  points: 30,
  hasFocus: false,
  stunt: "Mighty Spell",
};
const NOVICE = { ...MASTER, degree: "novice" };

async function cast(caster, spell, faces, { hours = 1, hasRelic = false, now = 0 } = {}) {
  const intent = { spell, hours, hasRelic, bonus: 0 };
  const roll = await makeRoll(castingRoll(caster, intent), async (formula) => ({
    formula,
    faces,
    total: sum(faces),
  }));
  return resolveCasting(caster, intent, roll, { now, sunriseHour: 6 });
}

test("the four spells, by degree", () => {
  expect(DEATH_SPELLS.map((spell) => [SPELLS[spell].points, SPELLS[spell].target])).toEqual([
    [4, 13],
    [4, 10],
    [8, 14],
    [10, 15],
  ]);
  expect(DEGREES.map((degree) => DEATH_SPELLS.filter((spell) => knows({ degree }, spell)).length)).toEqual([
    0, 2, 3, 4,
  ]);
  refuses(() => castingRoll(NOVICE, { spell: "unbinding", hours: 1 }), "degreeTooLow");
  expect([false, true].map((resisted) => unbindingDamage(resisted).dice)).toEqual(["2d6 + 1", "1d6 + 1"]);
});

test("the focus adds 2 to the roll and to Spellpower, and a name 2 more to the Voices", async () => {
  expect(await cast(NOVICE, "voices", [2, 3, 5])).toMatchObject({
    roll: { total: 13 },
    spellpower: 12,
    cheaperStunt: "",
  });
  const casting = await cast(MASTER, "voices", [2, 3, 5], { hasRelic: true });
  expect(casting).toMatchObject({ roll: { total: 15 }, spellpower: 16, cheaperStunt: "Mighty Spell" });
  expect(resistanceRoll(casting, 1)).toMatchObject({ dice: "3d6", difficulty: 16 });
});

test("only doubles on a success give stunt points, and a failure still costs", async () => {
  expect((await cast(NOVICE, "ward", [4, 4, 2])).stuntPoints).toBe(2);
  expect((await cast(NOVICE, "ward", [4, 5, 6])).stuntPoints).toBe(0);
  expect(await cast(NOVICE, "ward", [1, 1, 2])).toMatchObject({ stuntPoints: 0, points: 4 });
});

test("Animate Corpse for 4 hours costs 25 MP, and never lasts past sunrise", async () => {
  expect(pointsFor({ spell: "animate", hours: 4 })).toBe(25);
  const until = async (hour) =>
    (await cast(MASTER, "animate", [6, 5, 4], { hours: 4, now: DAY + hour * HOUR })).until;
  expect([await until(1), await until(4), await until(6)]).toEqual(
    [5, 6, 10].map((hour) => DAY + hour * HOUR),
  );
  refuses(() => castingRoll(MASTER, { spell: "animate", hours: 6 }), "tooFewPoints");
  refuses(() => new Character().act((step) => step.magicPoints(-4)), "tooFewPoints");
});

test("an AGE sheet gives the degree, the focus, the points and the resistance", () => {
  const actor = {
    system: { abilities: { int: { total: 3 }, will: { total: 1 } }, powerPoints: { value: 18 } },
    items: [
      { type: "talent", name: "Death Arcana", system: { degree: "1" } },
      { type: "focus", name: "Self discipline", system: { finalValue: 2 } },
    ],
  };
  expect(readNecromancer("age-system", actor)).toEqual({
    degree: 1,
    intelligence: 3,
    willpower: 1,
    points: 18,
  });
  expect(
    ["Self-Discipline", "Courage"].map((focus) => readResistance("age-system", actor, "will", focus)),
  ).toEqual([3, 1]);
  expect(readNecromancer("dnd5e", actor)).toEqual({});
});

test.each([
  ["dnd5e", { level: 2 }, { spells: { spell1: { max: 4 }, spell2: { max: 2 }, spell3: { max: 0 } } }],
  ["pf2e", { level: { value: 2 } }, {}],
  [
    "pf1",
    { level: 2 },
    {
      attributes: {
        spells: { spellbooks: { primary: { spells: { spell1: { max: 4 }, spell2: { max: 2 } } } } },
      },
    },
  ],
  ["ose-dev", { lvl: 2 }, { spells: { slots: { 1: { max: 4 }, 2: { max: 2 } } } }],
  ["swords-wizardry", { spellLevel: "2" }, { spellSlots: { 1: { max: 4 }, 2: { max: 2 } } }],
])("%s gives a spell's level and the slots", (id, spell, system) => {
  const entry = {
    id: "entry",
    type: "spellcastingEntry",
    system: { prepared: { value: "prepared" }, slots: { slot1: { max: 4 }, slot2: { max: 2 } } },
  };
  const actor = { system, items: id === "pf2e" ? [entry] : [] };
  expect(spellLevelOf(id, { type: "spell", system: spell })).toBe(2);
  expect(readSlots(id, actor)).toEqual([4, 2]);
  expect(spellAdoption(id, actor, {})["system.location.value"]).toBe(id === "pf2e" ? "entry" : undefined);
});

test.each([
  [
    "D35E",
    [
      ["Cleric", 2],
      ["Sorcerer/Wizard", 3],
    ],
  ],
  ["pf1", { cleric: 2, wizard: 3 }],
])("on %s a compendium's spell has its learner's level, and a sheet's has its own", (id, classes) => {
  const spell = { type: "spell", system: { level: 1, learnedAt: { class: classes } } };
  expect(["wizard", "cleric"].map((list) => spellLevelOf(id, spell, list))).toEqual([3, 2]);
  expect(spellLevelOf(id, { ...spell, parent: {} }, "wizard")).toBe(1);
});

test("on dnd5e a wand's spell is not known, and a monster's is learned as an ordinary one", () => {
  const lent = {
    type: "spell",
    system: { level: 3, method: "innate" },
    flags: { dnd5e: { cachedFor: ".Item.a.Activity.b" } },
    effects: [{ _id: "dnd5espellchange" }, { _id: "its own" }],
  };
  const levelOn = (type) => spellLevelOf("dnd5e", { ...lent, parent: { type } }, "wizard");
  expect([levelOn("character"), levelOn("npc")]).toEqual([undefined, 3]);
  expect(spellAdoption("dnd5e", {}, lent)).toMatchObject({
    effects: [{ _id: "its own" }],
    "system.method": "spell",
    "flags.dnd5e.cachedFor": null,
  });
});
