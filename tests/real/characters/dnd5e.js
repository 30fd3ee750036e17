const scores = (...values) =>
  Object.fromEntries(["str", "dex", "con", "int", "wis", "cha"].map((key, i) => [key, { value: values[i] }]));

const item = (name, type, system, more) => ({ name, type, system, ...more });
const weighing = (value, units = "lb") => ({ weight: { value, units } });

const MODES = { multiply: 1, add: 2, upgrade: 4, override: 5 };
const effect = (name, changes, more) => ({
  name,
  transfer: true,
  changes: changes.map(([key, mode, value]) => ({ key, mode: MODES[mode], value })),
  ...more,
});

const weapon = (name, kind, [number, denomination, type], system) =>
  item(name, "weapon", {
    equipped: true,
    type: { value: kind },
    damage: { base: { number, denomination, types: [type] } },
    activities: { dnd5eactivity000: { _id: "dnd5eactivity000", type: "attack" } },
    ...system,
  });

const armour = (name, kind, armor, system) =>
  item(name, "equipment", { equipped: true, type: { value: kind }, armor, ...system });

const trinket = (name, system, changes) =>
  item(
    name,
    "equipment",
    { equipped: true, type: { value: "trinket" }, ...system },
    { effects: [effect(name, changes)] },
  );

/** `rolls` are the hit points of each level. */
const classOf = (name, die, rolls, advancement) =>
  item(name, "class", {
    identifier: name.toLowerCase(),
    levels: rolls.length,
    hd: { denomination: die },
    advancement: {
      hitPoints0000000: {
        _id: "hitPoints0000000",
        type: "HitPoints",
        value: Object.fromEntries(rolls.map((roll, i) => [i + 1, roll])),
      },
      ...advancement,
    },
  });

const character = (name, system, items, more) => ({
  name,
  type: "character",
  system: { ...system, attributes: { hp: { value: 20 }, movement: { walk: "30" }, ...system.attributes } },
  items,
  ...more,
});

const severalClasses = character(
  "Odile of Two Schools",
  {
    abilities: { ...scores(12, 16, 14, 15, 10, 8), con: { value: 14, proficient: 1 } },
    skills: {
      ste: { value: 2, ability: "dex" },
      ath: { value: 1, ability: "str", bonuses: { check: "@abilities.int.mod" } },
    },
    traits: { weaponProf: { value: ["sim", "rapier"] }, languages: { value: ["common", "elvish"] } },
    attributes: { hp: { value: 30, bonuses: { level: "1" } }, init: { bonus: "@prof" } },
  },
  [
    classOf("Fighter", "d10", ["max", "avg", 3]),
    classOf("Wizard", "d6", ["avg", 5]),
    weapon("Rapier", "martialM", [1, 8, "piercing"], {
      type: { value: "martialM", baseItem: "rapier" },
      properties: ["fin"],
    }),
    weapon("Halberd", "martialM", [1, 10, "slashing"]),
    weapon("Sling", "simpleR", [1, 4, "bludgeoning"]),
    armour("Scale Mail", "medium", { value: 14, dex: 2 }, { properties: ["stealthDisadvantage"] }),
  ],
);

const magicItems = character(
  "Garrick the Well-Equipped",
  { abilities: scores(14, 12, 12, 10, 10, 10), traits: { weaponProf: { value: ["sim", "mar"] } } },
  [
    classOf("Fighter", "d10", ["max", "avg", "avg", "avg", "avg"]),
    weapon("Bright Sword", "martialM", [1, 8, "slashing"], { properties: ["mgc"], magicalBonus: "2" }),
    weapon("Sleeping Axe", "martialM", [1, 12, "slashing"], {
      properties: ["mgc"],
      magicalBonus: "3",
      attunement: "required",
    }),
    weapon("Ember Spear", "simpleM", [1, 6, "piercing"], {
      activities: {
        dnd5eactivity000: {
          _id: "dnd5eactivity000",
          type: "attack",
          damage: { parts: [{ number: 2, denomination: 6, types: ["fire"] }] },
        },
      },
    }),
    armour("Runed Plate", "heavy", { value: 18, magicalBonus: "1" }, { properties: ["mgc"] }),
    armour("Buckler", "shield", { value: 2 }),
    trinket("Ox Belt", { attunement: "required", attuned: true }, [
      ["system.abilities.str.value", "upgrade", "19"],
    ]),
    trinket("Unattuned Cloak", { attunement: "required" }, [["system.attributes.ac.bonus", "add", "1"]]),
    trinket("Pocketed Ring", { equipped: false }, [["system.bonuses.abilities.save", "add", "1"]]),
  ],
);

const effects = character(
  "Yara Under Spells",
  { abilities: scores(16, 14, 16, 8, 12, 10), attributes: { ac: { calc: "unarmoredBarb" } } },
  [
    classOf("Barbarian", "d12", ["max", "avg", "avg"], {
      scaleValue000000: {
        _id: "scaleValue000000",
        type: "ScaleValue",
        title: "Fury",
        configuration: { identifier: "fury", type: "number", scale: { 1: { value: 2 }, 9: { value: 3 } } },
      },
    }),
    weapon("Maul", "martialM", [2, 6, "bludgeoning"], { proficient: 1 }),
  ],
  {
    flags: { dnd5e: { initiativeAlert: true, jackOfAllTrades: true } },
    effects: [
      effect("Fury", [
        ["system.bonuses.mwak.damage", "add", "+@scale.barbarian.fury"],
        ["system.traits.dr.value", "add", "slashing"],
        ["system.skills.ath.roll.mode", "add", "1"],
      ]),
      effect("Blessing", [
        ["system.bonuses.mwak.attack", "add", "1d4"],
        ["system.bonuses.abilities.save", "add", "1d4"],
      ]),
      effect("Quickened", [
        ["system.attributes.movement.walk", "multiply", "2"],
        ["system.attributes.ac.bonus", "add", "2"],
      ]),
      effect("Unseen", [], { statuses: ["invisible"] }),
      effect("Lapsed", [["system.abilities.dex.value", "override", "3"]], { disabled: true }),
    ],
  },
);

const packed = (name, units, more) =>
  character(name, { abilities: scores(8, 10, 10, 10, 10, 10), currency: { gp: 150, cp: 70 }, ...more }, [
    item("Pack", "container", { ...weighing(5), currency: { sp: 100 } }, { _id: "itemPack00000001" }),
    item(
      "Purse",
      "container",
      { ...weighing(1), container: "itemPack00000001" },
      { _id: "itemPurse0000001" },
    ),
    item(
      "Deep Bag",
      "container",
      { ...weighing(15), properties: ["weightlessContents"] },
      { _id: "itemBag000000001" },
    ),
    item("Anvil", "loot", { ...weighing(200), container: "itemBag000000001" }),
    item("Ingot", "loot", { ...weighing(2, "kg"), quantity: 3, container: "itemPurse0000001" }),
    item("Firewood", "loot", weighing(20, units)),
  ]);

const breathing = {
  name: "Marsh Drake",
  type: "npc",
  system: {
    abilities: scores(19, 10, 17, 6, 11, 9),
    details: { cr: 5 },
    attributes: { hp: { value: 70, max: 70 } },
  },
  items: [
    item("Bog Breath", "feat", {
      activities: {
        dnd5eactivity000: {
          _id: "dnd5eactivity000",
          type: "save",
          save: { ability: ["dex"], dc: { calculation: "con" } },
          damage: { parts: [{ number: 6, denomination: 6, types: ["acid"] }] },
        },
      },
    }),
    weapon("Nip", "natural", [null, null, "piercing"], {
      damage: { base: { types: ["piercing"], custom: { enabled: true, formula: "1" } } },
    }),
  ],
};

const caster = character(
  "Linnet of the Hills",
  {
    abilities: scores(10, 12, 10, 18, 10, 10),
    attributes: { spellcasting: "int", movement: {} },
    details: { race: "itemRace00000001" },
  },
  [
    item("Hill Folk", "race", { movement: { walk: "25" } }, { _id: "itemRace00000001" }),
    classOf("Wizard", "d6", ["max", "avg", "avg", "avg", "avg"]),
    item("Spark", "spell", {
      level: 0,
      activities: {
        dnd5eactivity000: {
          _id: "dnd5eactivity000",
          type: "attack",
          attack: { type: { value: "ranged", classification: "spell" } },
          damage: {
            parts: [{ number: 1, denomination: 10, types: ["fire"], scaling: { mode: "whole", number: 1 } }],
          },
        },
      },
    }),
    {
      ...weapon("Staff", "simpleM", [1, 6, "bludgeoning"], { magicalBonus: "" }),
      effects: [
        effect(
          "Woken",
          [
            ["name", "override", "{}, Woken"],
            ["system.properties", "add", "mgc"],
            ["system.magicalBonus", "override", "1"],
          ],
          { type: "enchantment", transfer: false, origin: "Item.itemRace00000001" },
        ),
      ],
    },
  ],
);

export const dnd5e = [
  { source: severalClasses },
  { source: magicItems },
  { source: effects },
  { source: { ...effects, name: "Yara by the Older Rules" }, settings: { rulesVersion: "legacy" } },
  { source: packed("Pim the Porter", "lb"), settings: { encumbrance: "variant" } },
  { source: packed("Pim with Weightless Coins", "lb"), settings: { currencyWeight: false } },
  {
    source: packed("Pim in Metric", "kg", { attributes: { movement: { walk: "9", units: "m" } } }),
    settings: { encumbrance: "variant", metricWeightUnits: true },
  },
  { source: caster },
  { source: breathing },
];
