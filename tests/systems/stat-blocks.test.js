// A monster musters as its stat block reads, on every system. The monsters are our own.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sum } from "../../src/rules/numbers.js";
import { routineDamage } from "../../src/rules/war/troop.js";
import { roughMean } from "../../src/systems/sheet-dice.js";
import { readTroop } from "../../src/systems/with-rules.js";
import { troopOf } from "./support.js";

const caseOf = (name) =>
  JSON.parse(readFileSync(new URL(`../fixtures/cases/${name}.json`, import.meta.url), "utf8"));
const meanOf = ({ damages }) => sum(damages.map(roughMean));
const doubtsOf = ({ unsure }) => unsure.map(({ about }) => about);
const dealt = (attacker, defender) => routineDamage(attacker.melee, [0, Infinity], defender, 10, "none").raw;

describe("dnd5e", () => {
  const fifth = (name, edit = () => {}) => {
    const source = caseOf(`5e-${name}`);
    edit(source);
    return troopOf("dnd5e", source);
  };
  const feat = (name, value) => ({ name, type: "feat", system: { description: { value } } });

  test("a mixed routine has each attack's own damage and kind", () => {
    const lurker = fifth("pit-lurker");
    expect(meanOf(lurker.melee)).toBe(38);
    expect(lurker).toMatchObject({
      melee: { name: "Maw, Hook ×2", bonuses: [5, 5, 5], kinds: ["piercing", "slashing", "slashing"] },
      unsure: [],
    });
    expect(fifth("ridge-bear").melee.damages).toEqual(["1d8 + 3", "1d6 + 3", "1d6 + 3"]);
    expect(fifth("mud-crab").melee.damages).toEqual(["1d10 + 3", "1d10 + 3"]);
  });

  test("it shoots as often as its Multiattack says, and otherwise once", () => {
    expect(fifth("border-rider").ranged.bonuses).toEqual([4, 4]);
    expect(fifth("hill-thrower")).toMatchObject({ melee: { bonuses: [6, 6] }, ranged: { bonuses: [6] } });
  });

  test("silver and magic get through an immunity that excepts them", () => {
    const hound = fifth("moon-hound");
    const armed = (...properties) =>
      fifth("silver-guard", ({ items }) => (items[0].system.properties = properties));
    expect(hound.immune).toBe("bludgeoning, piercing, slashing except magic, silver");
    expect(dealt(armed(), hound)).toBe(0);
    const magical = fifth("mud-crab", ({ items }) =>
      items.push(feat("Runes", "Its weapon attacks are magical.")),
    );
    for (const troop of [fifth("silver-guard"), armed("sil"), armed("mgc"), magical])
      expect(dealt(troop, hound)).toBe(dealt(troop, fifth("mud-crab")));
  });

  test("an exception does not reach a resistance to cold", () => {
    const dr = { value: ["cold", "slashing"], bypasses: ["mgc"], custom: "Damage from songs" };
    expect(fifth("moon-hound", ({ system }) => (system.traits = { dr }))).toMatchObject({
      resists: "cold; slashing except magic",
      unsure: [{ about: "defences", quote: "Damage from songs" }],
    });
  });

  test("a spell attack is an attack", () => {
    const { melee } = fifth("grave-shade");
    expect(melee).toMatchObject({ name: "Chill Grip", bonuses: [4], kinds: "necrotic" });
    expect(melee.damages).toEqual(["3d6"]);
  });

  test.each([
    [
      { walk: 10, fly: 90 },
      { speed: 90, flight: true, unsure: [] },
    ],
    [
      { walk: 3, fly: 18, units: "m" },
      { speed: 60, flight: true },
    ],
    [
      { walk: 20, swim: 40 },
      { speed: 20, flight: false, unsure: [] },
    ],
    [
      { walk: 0, swim: 40 },
      { speed: 40, flight: false, unsure: [{ about: "speed" }] },
    ],
  ])("moving %o", (movement, expected) => {
    expect(fifth("mud-crab", ({ system }) => (system.attributes.movement = movement))).toMatchObject(
      expected,
    );
  });

  test("links and lookups are read, and what is in doubt is quoted as the sheet shows it", () => {
    const saying = (value) => fifth("pit-lurker", ({ items }) => (items[0].system.description.value = value));
    const start = "<p>The [[lookup @name]]{monster} makes two [[/item .caseItem7xxxxxxx]] attacks";
    expect(saying(`${start} and one [[/item Maw]] attack.</p>`)).toMatchObject({
      melee: { name: "Maw, Hook ×2" },
      unsure: [],
    });
    expect(saying(`${start} at <em>dusk</em>.</p>`).unsure).toEqual([
      { about: "routine", quote: "Multiattack: The Pit Lurker makes two Hook attacks at dusk." },
    ]);
  });

  test("regeneration has its amount and what stops it, and other traits are listed as left out", () => {
    const mends =
      "It regains 7 hit points at the start of its turn. If it takes cold or acid damage, this fails.";
    const troop = fifth("mud-crab", ({ items }) =>
      items.push(feat("Regeneration", mends), feat("Keen Nose", "")),
    );
    expect(troop).toMatchObject({
      regeneration: 7,
      stoppedBy: "acid, cold",
      unsure: [],
      leftOut: "Keen Nose",
    });
    const inMud = fifth("mud-crab", ({ items }) =>
      items.push(feat("Regeneration", "It regains 7 hit points in mud.")),
    );
    expect(doubtsOf(inMud)).toEqual(["regeneration"]);
  });

  test("what is past the limits of a troop type is cut down, and says so", () => {
    const many = fifth(
      "mud-crab",
      ({ items }) => (items[0].system.description.value = "It makes 30 Nipper attacks."),
    );
    expect([many.melee.bonuses.length, doubtsOf(many)]).toEqual([20, ["routine"]]);
    const huge = fifth("mud-crab", ({ items }) => (items[1].system.damage.base.number = 200));
    expect(doubtsOf(huge)).toEqual(["noAttack", "damage"]);
  });
});

describe("Swords & Wizardry", () => {
  const monster = (name, system = {}, weapons) => {
    const source = caseOf(`sw-${name}`);
    const items = weapons?.map(([name, damageFormula, more]) => ({
      name,
      type: "weapon",
      system: { damageFormula, ...more },
    }));
    return troopOf("swords-wizardry", {
      ...source,
      system: { ...source.system, ...system },
      items: items ?? source.items,
    });
  };

  test("a number before a weapon is how many attacks it makes", () => {
    const { melee, unsure } = monster("bog-brute");
    expect([melee.bonuses, meanOf(melee), unsure]).toEqual([[6, 6, 6], 9.5, []]);
    expect(monster("reed-serpent").melee.bonuses).toHaveLength(7);
  });

  test("an “or” is a choice, a bow has its rate of fire, and two bare attacks are in doubt", () => {
    const bow = ["bow", "1d6", { missile: true, rateOfFire: 2, range: 50 }];
    expect(monster("bog-brute", {}, [["horn", "1d6"], ["or maul", "1d8"], bow])).toMatchObject({
      melee: { damages: ["1d8"] },
      ranged: { damages: ["1d6", "1d6"], increment: 50 },
      unsure: [],
    });
    expect(
      monster("bog-brute", {}, [
        ["horn", "1d6"],
        ["sting", "1d8"],
      ]).unsure,
    ).toEqual([{ about: "routine", quote: "horn (1d6), sting (1d8)" }]);
  });

  test.each([
    ["0 (fly 12)", 30, true],
    ["18/24 (flying)", 60, true],
    ["12 (fly)", 30, true],
    ["6 (swim 18)", 15, false],
    [12, 30, false],
  ])("a move of %s", (value, speed, flight) => {
    expect(monster("gale-wisp", { moveRate: { value } })).toMatchObject({ speed, flight });
  });

  test("its specials are read, and those that are not are listed", () => {
    const special =
      "magic or silver weapons to hit, regenerates (2hp/round), breathes frost (1/day, 40ft cone, 3d6 damage), immune to fire, hurls stumps (2d8 damage), sings";
    const troop = monster("bog-brute", { special, save: { value: 11 } });
    expect(troop).toMatchObject({
      ...{
        immune: "weapons except magic, silver; fire",
        regeneration: 2,
        save: 4,
        leftOut: "sings",
        unsure: [],
      },
      area: { damage: "3d6", kinds: "cold", squares: 32, range: 40, difficulty: 15, recharge: 7 },
      ranged: { name: "stumps", damages: ["2d8"], thrown: true },
    });
    const armed = (name) => dealt(monster("bog-brute", {}, [[name, "1d8"]]), troop) > 0;
    expect(["sword", "silver sword", "sword +1"].map(armed)).toEqual([false, true, true]);
  });
});

describe("OSE", () => {
  const weapon = (name, damage, max, more) => ({
    name,
    type: "weapon",
    system: { damage, counter: { max }, ...more },
  });
  const ability = (name, description) => ({ name, type: "ability", system: { description } });
  const monster = (items, system = {}) =>
    troopOf("ose", {
      name: "Fen Lurker",
      type: "monster",
      system: { thac0: { value: 15 }, ...system },
      items,
    });

  test("attacks of one colour are a routine, each as often as its counter says", () => {
    const troop = monster([
      weapon("Claw", "1d4", 2, { pattern: "red" }),
      weapon("Bite", "1d8", 1, { pattern: "red" }),
      weapon("Gore", "2d6", 1, { pattern: "blue" }),
      weapon("Quill", "1d3", 3, { pattern: "green", melee: false, missile: true, range: { short: 20 } }),
    ]);
    expect(troop).toMatchObject({
      melee: { bonuses: [4, 4, 4], damages: ["1d8", "1d4", "1d4"] },
      ranged: { bonuses: [4, 4, 4], increment: 20 },
      unsure: [],
    });
  });

  test("attacks with no colour are in doubt", () => {
    expect(monster([weapon("Claw", "1d4", 2), weapon("Bite", "1d8", 1)])).toMatchObject({
      melee: { name: "Bite, Claw ×2" },
      unsure: [{ about: "routine", quote: "2 × Claw, 1 × Bite" }],
    });
  });

  test("flight, breath, regeneration and what can harm it are read from its words", () => {
    const troop = monster(
      [
        weapon("Bite", "1d8", 1),
        weapon("Breath", "4d6", 1, { save: "breath", description: "<p>A line of acid, 60’ long.</p>" }),
        ability("Regeneration", "Regains 3hp per round."),
        ability("Cold", "Cannot regenerate damage from this."),
        ability("Tough hide", "Can only be harmed by silver weapons or magic."),
      ],
      { details: { movement: "90' (30') / 240' (80') flying" } },
    );
    expect(troop).toMatchObject({
      ...{
        speed: 60,
        flight: true,
        regeneration: 3,
        stoppedBy: "cold",
        immune: "weapons except magic, silver",
        unsure: [],
      },
      melee: { name: "Bite" },
      area: { damage: "4d6", kinds: "acid", squares: 12, range: 60 },
    });
  });
});

describe("Pathfinder 2", () => {
  const strike = (name, value, traits, ...rolls) => ({
    name,
    type: "melee",
    system: {
      bonus: { value },
      traits: { value: traits },
      damageRolls: { ...rolls.map(([damage, damageType]) => ({ damage, damageType })) },
    },
  });
  const action = (name, system) => ({ name, type: "action", system });
  const breath =
    "@Damage[6d6[fire]] damage in a @Template[cone|distance:30] (@Check[reflex|dc:22|basic] save). It can't do so again for 1d4 rounds.";
  const drake = troopOf("pf2e", {
    name: "Cinder Drake",
    type: "npc",
    system: {
      attributes: {
        speed: { value: 20, otherSpeeds: [{ type: "fly", value: 60 }] },
        immunities: [{ type: "fire" }, { type: "paralyzed" }],
        resistances: [{ type: "physical", value: 5, exceptions: ["silver"] }],
        weaknesses: [{ type: "cold", value: 10 }],
      },
    },
    items: [
      strike("Jaws", 14, ["magical"], ["2d6+4", "piercing"], ["1d4", "fire"]),
      strike("Claw", 14, ["agile"], ["2d6+6", "slashing"]),
      action("Breath", { actionType: { value: "action" }, description: { value: breath } }),
      action("Mending", {
        rules: [{ key: "FastHealing", type: "regeneration", value: 8, deactivatedBy: ["cold"] }],
      }),
    ],
  });

  test("its second strike is the best that is left, and the rest is as its sheet has it", () => {
    expect(drake).toMatchObject({
      melee: {
        bonuses: [14, 10],
        damages: ["2d6 + 4 + 1d4", "2d6 + 6"],
        kinds: ["piercing, magic + fire", "slashing"],
      },
      area: { damage: "6d6", kinds: "fire", squares: 18, difficulty: 22, recharge: 5 },
      ...{
        speed: 60,
        flight: true,
        regeneration: 8,
        stoppedBy: "cold",
        immune: "fire",
        vulnerable: "cold 10",
      },
      resists: "bludgeoning 5, piercing 5, slashing 5 except silver",
      unsure: [],
    });
  });
});

test("Pathfinder 1: natural attacks are made together, with secondary ones at −5 and half Strength", () => {
  const natural = (name, formula, type, more) => ({
    name,
    type: "attack",
    system: {
      subType: "natural",
      actions: [
        {
          _id: name,
          actionType: "mwak",
          ability: { attack: "str", damage: "str" },
          damage: { parts: [{ formula, types: [type] }] },
          ...more,
        },
      ],
    },
  });
  const troop = troopOf("pf1", {
    name: "Crag Horror",
    type: "npc",
    system: {
      abilities: { str: { value: 18 } },
      attributes: { speed: { fly: { total: 50 } } },
      traits: {
        dr: { value: [{ amount: 10, types: ["good", "silver"], operator: false }] },
        eres: { value: [{ amount: 10, types: ["electric", ""] }] },
        regen: "5 (acid or fire)",
      },
    },
    items: [
      { name: "Beast", type: "class", system: { level: 6, bab: "high" } },
      natural("Claw", "1d6", "slashing", { extraAttacks: { type: "custom", formula: { count: "1" } } }),
      natural("Tail", "1d8", "bludgeoning", { naturalAttack: { primary: false } }),
      natural("Glare", "2d6", "fire", {
        actionType: "rsak",
        ability: { attack: "dex" },
        range: { value: "40" },
      }),
    ],
  });
  expect(troop).toMatchObject({
    melee: {
      bonuses: [10, 10, 5],
      damages: ["1d6 + 4", "1d6 + 4", "1d8 + 2"],
      kinds: ["slashing", "slashing", "bludgeoning"],
    },
    ranged: { bonuses: [6], damages: ["2d6"], increment: 40 },
    ...{ speed: 50, flight: true, dr: 10, bypass: "good & silver", resists: "electricity 10" },
    ...{ regeneration: 5, stoppedBy: "acid, fire", unsure: [] },
  });
});

test("D&D 3.5: a Full Attack is the routine", () => {
  const attack = (name, part, system) => ({
    _id: name,
    name,
    type: "attack",
    system: {
      actionType: "mwak",
      ability: { attack: "str", damage: "str", damageMult: -1 },
      damage: { parts: [part] },
      ...system,
    },
  });
  const troop = troopOf("D35E", {
    name: "Crag Horror",
    type: "npc",
    system: {
      abilities: { str: { mod: 4 } },
      attributes: { bab: { total: 6 }, speed: { fly: { total: 50 } } },
      traits: { fastHealingTotal: 2 },
      combinedResistances: [
        { uid: "energy-cold", immunity: true },
        { uid: "energy-fire", value: 10 },
      ],
    },
    items: [
      attack("Sword", ["1d8", "S", ""], { attackType: "weapon", attackParts: [["-5", "Second"]], enh: 1 }),
      attack("Claw", ["1d4", null, "damage-slashing"], { attackType: "natural", primaryAttack: false }),
      attack("Rock", ["2d6", null, "damage-bludg"], { actionType: "rsak", ability: { attack: "dex" } }),
      attack("Breath", ["4d6", null, "energy-acid"], {
        actionType: "save",
        measureTemplate: { type: "ray", size: 40 },
        save: { dc: "16" },
      }),
      {
        name: "Full Attack",
        type: "full-attack",
        system: { attacks: { a: { id: "Sword", count: 1 }, b: { id: "Claw", count: 2 } } },
      },
      {
        name: "Hide",
        type: "feat",
        system: {
          damageReduction: [
            ["5", "coldiron"],
            ["5", "good"],
          ],
        },
      },
    ],
  });
  expect(troop).toMatchObject({
    melee: {
      bonuses: [11, 6, 5, 5],
      damages: ["1d8 + 5", "1d8 + 5", "1d4 + 2", "1d4 + 2"],
      kinds: ["slashing, magic", "slashing, magic", "slashing", "slashing"],
    },
    ranged: { bonuses: [6], damages: ["2d6"] },
    area: { damage: "4d6", kinds: "acid", squares: 8, difficulty: 16 },
    ...{ speed: 50, flight: true, dr: 5, bypass: "cold iron & good", regeneration: 2, stoppedBy: "" },
    ...{ immune: "cold", resists: "fire 10", unsure: [] },
  });
});

test("AGE: armour is a reduction that penetrating damage gets past, and a range is in yards", () => {
  const weapon = (name, system) => ({ name, type: "weapon", system });
  const troop = troopOf("age-system", {
    name: "Warden",
    type: "char",
    system: { armor: { impact: 4 } },
    items: [
      weapon("Glaive", { damageFormula: "2d6" }),
      weapon("Wand", { ranged: true, range: 16, dmgSource: "penetrating" }),
    ],
  });
  expect(troop).toMatchObject({
    dr: 4,
    bypass: "penetrating",
    melee: { damages: ["2d6"] },
    ranged: { increment: 48, kinds: "penetrating" },
  });
});

test("readTroop refuses what is no actor, and says what it made up on a system that it does not know", () => {
  expect(() => readTroop("dnd5e", { name: "Nobody" })).toThrow(
    expect.objectContaining({ code: "war.notActorData" }),
  );
  expect(doubtsOf(readTroop("homebrew", { name: "Ann", type: "npc", system: {}, items: [] }))).toEqual([
    "hp",
    "ac",
    "noAttack",
    "speed",
  ]);
});
