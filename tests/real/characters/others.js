const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const scores = (...values) => Object.fromEntries(ABILITIES.map((key, i) => [key, { value: values[i] }]));
const item = (name, type, system, more) => ({ name, type, system, ...more });

const delver = (name) => ({
  name,
  type: "character",
  system: {
    scores: scores(16, 13, 9, 5, 18, 3),
    hp: { hd: "2d8", value: 9, max: 11 },
    ac: { mod: 1 },
    aac: { mod: 1 },
    spells: { enabled: true, 1: { max: 2 } },
  },
  items: [
    item("Sword +1", "weapon", {
      damage: "1d8",
      bonus: 1,
      melee: true,
      weight: 60,
      equipped: true,
      itemslots: 1,
    }),
    item("Plate", "armor", {
      type: "heavy",
      ac: { value: 3 },
      aac: { value: 16 },
      weight: 500,
      equipped: true,
      itemslots: 2,
    }),
    item("Shield", "armor", {
      type: "shield",
      ac: { value: 1 },
      aac: { value: 1 },
      weight: 100,
      equipped: true,
      itemslots: 1,
    }),
    item("Sack", "container", { weight: 5, itemslots: 1 }, { _id: "itemSack00000001" }),
    item("Torch", "item", {
      weight: 20,
      quantity: { value: 6 },
      itemslots: 0.5,
      containerId: "itemSack00000001",
    }),
    item("GP", "item", { treasure: true, weight: 1, cost: 1, quantity: { value: 850 } }),
  ],
});

export const ose = [
  ...["basic", "detailed", "complete", "itembased", "disabled"].map((encumbranceOption) => ({
    source: delver(`Hob, by the ${encumbranceOption} option`),
    settings: { encumbranceOption },
  })),
  { source: delver("Hob, with ascending armour class"), settings: { ascendingAC: true } },
  { source: { name: "A new character", type: "character" } },
];

export const swordsWizardry = [
  {
    source: {
      name: "Edda",
      type: "character",
      system: { abilities: scores(15, 9, 12, 10, 7, 13), modifiers: { toHit: { value: 1 } }, tHAC0: 18 },
      items: [
        item("Mace", "weapon", { damageFormula: "1d6", modifier: "1", weight: 10 }),
        item("Ring Mail", "armor", { effectOnAC: 3, weight: 40 }),
        item("Spike", "item", { quantity: 12, weight: 0.5 }),
      ],
    },
  },
];

export const ageSystem = [
  {
    source: {
      name: "Tamsin",
      type: "char",
      system: {
        level: 4,
        abilities: {
          acc: { value: 2 },
          dex: { value: 3 },
          fight: { value: 1 },
          str: { value: -1 },
          per: { value: 2 },
        },
      },
      items: [
        item("Bows", "focus", { useAbl: "acc" }),
        item("Axes", "focus", { useAbl: "fight", improved: true }),
        item("Short Bow", "weapon", {
          useAbl: "acc",
          useFocus: "Bows",
          dmgAbl: "per",
          damageFormula: "1d6+1",
          ranged: true,
          equiped: true,
        }),
        item("Hatchet", "weapon", {
          useAbl: "fight",
          useFocus: "Axes",
          dmgAbl: "str",
          damageFormula: "2d6",
          equiped: true,
        }),
        item("Rope", "equipment", { weight: 5, quantity: 2 }),
      ],
    },
  },
];

export const worldbuilding = [
  {
    source: {
      name: "Nell",
      type: "character",
      system: { attributes: { str: { value: 12, label: "STR", dtype: "Number" } } },
      items: [item("Lamp", "item", { weight: 2 })],
    },
  },
];
