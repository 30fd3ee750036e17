// What each game system says of damage, charges, purses, slots and advantage.
import { expect, test } from "vitest";
import { outlookOf } from "../../src/rules/dice/chance.js";
import { chanceToMeet } from "../../src/rules/dice/distribution.js";
import { withD30 } from "../../src/rules/dice/extras.js";
import { withSheetEdges } from "../../src/rules/dice/sheet-edges.js";
import { makeRoll } from "../../src/rules/dice/test.js";
import { blowWith } from "../../src/systems/blow.js";
import { gameSystem, readCharacter } from "../../src/systems/index.js";
import { readInventory } from "../../src/systems/inventory/index.js";
import { readSlots, spellAdoption } from "../../src/systems/magic.js";
import { readSkill } from "../../src/systems/skills.js";
import { liveActor } from "../host/systems/index.js";
import { sample } from "./support.js";

const actorWith = (system, rest) => ({ name: "Foe", type: "npc", system, items: [], ...rest });

function taken(id, actor, blow, settings = {}) {
  const hurts = blow.map(([amount, ...kinds]) => ({ amount, kinds }));
  return gameSystem(id).damage.taken(actor, hurts, (key) => settings[key]);
}

test("pf2e adds a weakness before it takes off a resistance, and hardness last", () => {
  const attributes = {
    immunities: [{ type: "poison" }],
    weaknesses: [{ type: "fire", value: 5 }],
    resistances: [{ type: "all-damage", value: 4, exceptions: ["force"] }],
  };
  const ghost = actorWith({ attributes });
  expect(
    [
      [3, "fire"],
      [3, "cold"],
      [3, "force"],
      [9, "poison"],
    ].map((hurt) => taken("pf2e", ghost, [hurt])),
  ).toEqual([4, 0, 3, 0]);
  expect(taken("pf2e", ghost, [[9, "poison"]], { "automation.iwr": false })).toBe(9);
  expect(taken("pf2e", actorWith({}, { hardness: 5 }), [[9, "slashing"]])).toBe(4);
});

test.each([
  [
    "pf1",
    {
      traits: {
        dr: { value: [{ amount: 5, types: ["alchemicalSilver"] }] },
        eres: { value: [{ amount: 2, types: ["fire"] }] },
      },
    },
  ],
  [
    "D35E",
    {
      combinedDR: { types: [{ uid: "silver", value: 5 }] },
      combinedResistances: [{ uid: "energy-fire", value: 2 }],
    },
  ],
])(
  "%s reduces a weapon's damage unless it is of the right stuff, and energy by its own resistance",
  (id, system) => {
    const wolf = actorWith(system);
    expect(
      taken(id, wolf, [
        [8, "slashing"],
        [6, "fire"],
      ]),
    ).toBe(3 + 4);
    expect(taken(id, wolf, [[8, "slashing", "silver"]])).toBe(8);
    expect(taken(id, wolf, [[3]])).toBe(0);
  },
);

test.each([
  [{ healthSys: "basic" }, ["impact"], 7],
  [{ healthSys: "basic" }, ["penetrating"], 10],
  [{ healthSys: "mage", gameMode: "gritty" }, ["ballistic", "wound"], 9],
  [{ healthSys: "mage", gameMode: "gritty" }, ["impact", "stun"], 5],
  [{ healthSys: "mage", gameMode: "cinematic" }, ["ballistic", "wound"], 7],
  [{ healthSys: "expanse", gameMode: "none" }, ["ballistic"], 5],
])("AGE under %j leaves of 10 %j damage %i", (settings, kinds, left) => {
  const guard = actorWith({ armor: { impact: 3, ballistic: 1, toughness: { total: 2 } } });
  expect(taken("age-system", guard, [[10, ...kinds]], settings)).toBe(left);
});

test("a roll of mixed damage is shared among its kinds, and nothing is lost", () => {
  const parts = [
    { damage: "1d8 + 6", kinds: ["slashing"] },
    { damage: "2d6", kinds: ["fire"] },
  ];
  expect(blowWith("dnd5e", actorWith({}), { parts }, 21)).toEqual([
    { amount: 13, kinds: ["slashing"] },
    { amount: 8, kinds: ["fire"] },
  ]);
  expect(blowWith("dnd5e", actorWith({}), undefined, 5, () => undefined)).toEqual([{ amount: 5, kinds: [] }]);
});

test.each([
  ["dnd5e", { type: "consumable", system: { uses: { max: 1, spent: 0, recovery: [] } } }, undefined],
  ["dnd5e", { type: "equipment", system: { uses: { max: 1, spent: 1 } } }, { left: 0, usesUpPiece: false }],
  ["pf2e", { system: { uses: { max: 1, value: 1, autoDestroy: true } } }, undefined],
  [
    "pf2e",
    { system: { uses: { max: 7, value: 3, autoDestroy: true } } },
    { left: 3, most: 7, usesUpPiece: true },
  ],
  ["pf1", { system: { uses: { per: "single" } } }, undefined],
  [
    "D35E",
    { system: { uses: { per: "charges", value: 12, max: 50 } } },
    { left: 12, path: "system.uses.value" },
  ],
])("on %s, %j has the charges %j", (id, item, charges) => {
  expect(gameSystem(id).chargesOf(item)).toEqual(charges && expect.objectContaining(charges));
});

test("coins two containers deep in pf1 are found in the outer one's data", () => {
  const box = (name, system) => ({ name, type: "container", system });
  const pack = { _id: "pack", ...box("Pack", { items: { pouch: box("Pouch", { currency: { gp: 7 } }) } }) };
  const coins = readInventory("pf1", { system: {}, items: [pack] }).goods.find(({ coin }) => coin);
  expect(coins).toMatchObject({
    quantity: 7,
    keptAt: { itemId: "pack", path: "system.items.pouch.system.currency.gp" },
  });
});

test("a warlock's pact slots count, as do those of a second class", () => {
  const warlock = actorWith({ spells: { spell1: { max: 0 }, pact: { max: 2, level: 3 } } });
  expect(readSlots("dnd5e", warlock)).toEqual([0, 0, 2]);
  expect(spellAdoption("dnd5e", warlock, {})["system.method"]).toBe("pact");
  const book = (max, inUse) => ({ inUse, spells: { spell1: { max } } });
  const spellbooks = { primary: book(3, true), secondary: book(2, true), tertiary: book(9, false) };
  expect(readSlots("pf1", actorWith({ attributes: { spells: { spellbooks } } }))).toEqual([5]);
});

test("a weapon under True Strike is read from a copy without it", () => {
  const effect = {
    type: "enchantment",
    changes: [{ key: "activities[attack].attack.ability", value: "spellcasting" }],
  };
  const spear = (name, modifier) => ({
    name,
    type: "weapon",
    system: { activities: [{ type: "attack", attack: { type: { value: "melee" } }, labels: { modifier } }] },
  });
  const clone = ({ effects }) => (effects[0].disabled ? spear("Spear", "+1") : undefined);
  const items = [
    { ...spear("Spear (True Strike)", "+7"), effects: [effect], _source: { effects: [effect] }, clone },
  ];
  expect(readCharacter("dnd5e", actorWith({}, { items })).traits.spear).toEqual({
    label: { text: "Spear" },
    amount: 1,
  });
});

test("a copy of a pf2e actor has no effect that the system would keep track of", () => {
  const effect = (_id, system, flags) => ({
    _id,
    type: "effect",
    flags,
    system: { duration: { unit: "rounds", value: 1 }, ...system },
  });
  const items = [
    { _id: "sword", type: "weapon" },
    effect("heroism", {}, { pf2e: { aura: {} } }),
    effect("over", { expired: true }),
  ];
  const before = structuredClone(items);
  const [sword, copy, ...others] = gameSystem("pf2e").effects.untracked(items);
  expect([sword, others, items]).toEqual([items[0], [], before]);
  expect([copy._id === "heroism", copy.system.duration.unit, copy.flags]).toEqual([
    false,
    "unlimited",
    { pf2e: {} },
  ]);
});

test.each([
  ["none", undefined, { edge: "none" }],
  ["disadvantage", [], { edge: "disadvantage" }],
  ["none", ["advantage"], { edge: "advantage", bySheet: "advantage" }],
  ["advantage", ["advantage"], { edge: "advantage", bySheet: "advantage" }],
  ["advantage", ["disadvantage"], { edge: "none", bySheet: "cancelled" }],
  ["advantage", ["advantage", "disadvantage"], { edge: "none", bySheet: "cancelled" }],
])("%s with the sheet's %j is %j", (asked, onSheet, expected) => {
  expect(withSheetEdges(asked, onSheet)).toEqual(expected);
});

test("the sheet's advantage is in the odds, and goes with the second die when the d30 is rolled", async () => {
  const request = {
    label: { text: "Hide" },
    dice: "1d20",
    bonuses: [],
    ...withSheetEdges("none", ["advantage"]),
  };
  expect(chanceToMeet(outlookOf(request).totals)(11)).toBeCloseTo(0.75);
  const { terms } = await makeRoll(withD30(request), async (formula) => ({ formula, faces: [9], total: 9 }));
  expect(terms).toEqual([{ amount: 9, rolled: { formula: "1d30", faces: [9], total: 9 } }]);
});

test("a dnd5e skill has its ability's edge too, and a save only its own", () => {
  const actor = liveActor("dnd5e", sample("dnd5e", "Mira"));
  actor.system.abilities.dex.check = { roll: { mode: -1 } };
  actor.system.skills.ste.roll = { mode: 1 };
  actor.system.abilities.wis.save.roll = { mode: 1 };
  const names = ["Acrobatics", "Stealth", "Dexterity", "Athletics", "Dexterity save", "Will"];
  expect(names.map((name) => readSkill("dnd5e", actor, name).edges)).toEqual([
    ["disadvantage"],
    ["advantage", "disadvantage"],
    ["disadvantage"],
    undefined,
    undefined,
    ["advantage"],
  ]);
});

test("pf2e's fortune counts unless it has a condition", () => {
  const statistic = (domain) => ({ mod: 5, check: { domains: ["all", domain] } });
  const rollTwice = {
    stealth: [{ keep: "higher", predicate: [] }],
    athletics: [{ keep: "lower", predicate: ["action:climb"] }],
  };
  const actor = actorWith(
    {},
    {
      skills: { stealth: statistic("stealth"), athletics: statistic("athletics") },
      synthetics: { rollTwice },
    },
  );
  expect(["Stealth", "Athletics"].map((name) => readSkill("pf2e", actor, name).edges)).toEqual([
    ["advantage"],
    undefined,
  ]);
});
