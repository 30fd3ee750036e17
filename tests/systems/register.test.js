import { expect, test } from "vitest";
import * as kit from "../../src/library.ts";
import { readInventory } from "../../src/systems/inventory/index.js";
import { readSlots } from "../../src/systems/magic.js";
import { readProfile, readSkill } from "../../src/systems/skills.js";
import { basicFantasy } from "./basic-fantasy/system.js";

const ID = "basicfantasyrpg";
const values = (fields) => Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, { value }]));
const score = (value, bonus) => ({ value, bonus });
const weapon = (name, damage, range, weight) => ({
  name,
  type: "weapon",
  system: values({ damage, range, weight, bonusAb: 0 }),
});

const hild = {
  name: "Hild",
  type: "character",
  system: {
    ...values({
      armorClass: 15,
      attackBonus: 2,
      class: "Cleric",
      race: "Dwarf",
      level: 3,
      spellsPerLevel: { 1: 2 },
    }),
    abilities: {
      str: score(16, 2),
      dex: score(13, 1),
      con: score(10, 0),
      int: score(8, -1),
      wis: score(14, 1),
      cha: score(11, 0),
    },
    hitPoints: { value: 12, max: 14 },
    money: values({ pp: 0, gp: 30, ep: 10, sp: 0, cp: 0 }),
    saves: values({ death: 10 }),
  },
  items: [
    weapon("Warhammer", "1d6", "10/20/30", 6),
    weapon("Sling", "1d4", "30/60/90", 0),
    { name: "Torch", type: "item", system: values({ weight: 1, quantity: 4 }) },
  ],
};

test("once Basic Fantasy is registered, the kit reads its sheets", () => {
  expect(kit.readCharacter(ID, hild).traits).toEqual({});
  kit.registerSystem(basicFantasy(kit));

  expect(kit.readCharacter(ID, hild).traits).toMatchObject({
    melee: { label: { text: "Warhammer" }, amount: 4 },
    meleeDamage: { amount: "1d6 + 2" },
    archery: { amount: 3 },
    defence: { amount: 15 },
    hp: { amount: 12 },
  });
  expect(readProfile(ID, hild)).toMatchObject({ level: 3, classes: ["Cleric"], ancestry: ["Dwarf"] });
  expect(readSkill(ID, hild, "Insight")).toMatchObject({ amount: 14, rollsUnder: true });
  expect(readSlots(ID, hild)).toEqual([2]);
  expect(kit.weighActor(ID, hild)).toBe(20);
  expect(readInventory(ID, hild).goods.filter(({ coin }) => coin)).toMatchObject([
    { coin: "gp", quantity: 30, listed: 0.05 },
    { coin: "ep", quantity: 10, value: 0.5 },
  ]);
  expect(() => kit.registerSystem(basicFantasy(kit))).toThrow("already registered “basicfantasyrpg”");
});

const least = { ids: ["plain"], testDice: "2d6", isCharacter: () => true };

test.each([
  [undefined, "takes one object"],
  [{ ...least, ids: [] }, "“ids” is missing or empty"],
  [{ ids: ["plain"] }, "“testDice” is missing"],
  [{ ...least, testDice: "lots" }, "“testDice” must be dice, such as 1d20"],
  [{ ...least, traitOf: () => ({}) }, "knows no “traitOf”"],
  [{ ...least, hitPoints: { value: "system.hp" } }, "“hitPoints.floor” is missing"],
  [{ ...least, goods: { read: [] } }, "“goods.read” must be Function, and is Array"],
])("a malformed system is refused by the member at fault: %j", (system, message) => {
  expect(() => kit.registerSystem(system)).toThrow(message);
  expect(kit.gameSystem("plain").ids).toEqual([]);
});

test("what a registered system leaves out is absent, and never guessed", () => {
  kit.registerSystem({ ...least, ids: ["least"] });
  expect(readProfile("least", hild).level).toBeUndefined();
  expect(readInventory("least", hild).goods).toEqual([]);
  expect(readProfile("unheard-of", hild).level).toBe(3);
});

test.each(["dnd5e", "pf2e", "pf1", "D35E", "ose", "swords-wizardry", "age-system", "worldbuilding"])(
  "the kit's own %s would be accepted",
  (id) => {
    const copy = { ...kit.gameSystem(id), ids: [`${id}-fork`] };
    kit.registerSystem(copy);
    expect(kit.gameSystem(`${id}-fork`)).toBe(copy);
  },
);
