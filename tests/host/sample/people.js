// The sample world's six people, in no game system's terms. Weights are in pounds, prices in gold pieces.

/** `use` is "melee", "shot", "thrown", or "both" for a melee weapon that can be thrown. */
const weapon = (name, dice, use, weight, price, more) => ({
  name,
  dice,
  use,
  weight,
  price,
  quantity: 1,
  ...more,
});
const gear = (name, weight, price, quantity = 1) => ({ name, weight, price, quantity });

const dagger = (quantity) => weapon("Dagger", "1d4", "both", 1, 2, { finesse: true, quantity });
const crossbow = weapon("Light Crossbow", "1d8", "shot", 5, 25);
const leather = { ...gear("Leather Armour", 10, 10), grade: "light" };
const mail = { ...gear("Chain Mail", 55, 75), grade: "heavy" };
const shield = { ...gear("Shield", 6, 10), grade: "shield" };
const travelling = [gear("Bedroll", 7, 1), gear("Waterskin", 5, 0.2), gear("Rations", 2, 0.5, 4)];

/** `scores` run Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma. Only PCs have a `calling`. */
export const PEOPLE = [
  {
    _id: "actorMira0000001",
    name: "Mira Thistledown",
    calling: "Thief",
    level: 3,
    hp: 21,
    scores: [10, 17, 12, 12, 14, 10],
    skills: ["acrobatics", "stealth", "survival"],
    weapons: [weapon("Longbow", "1d8", "shot", 2, 50, { martial: true }), dagger(2)],
    armour: [leather],
    gear: [gear("Arrows", 0.05, 0.05, 20), gear("Silk Rope", 5, 10), gear("Lockpicks", 1, 25), ...travelling],
    coins: { gp: 34, sp: 12, cp: 20 },
  },
  {
    _id: "actorBram0000002",
    name: "Bram Holloway",
    calling: "Fighter",
    level: 3,
    hp: 28,
    scores: [17, 12, 15, 9, 10, 13],
    skills: ["athletics", "intimidation"],
    weapons: [
      weapon("Spear", "1d6", "both", 3, 1),
      weapon("Javelin", "1d6", "thrown", 2, 0.5, { quantity: 4 }),
      weapon("Longsword", "1d8", "melee", 3, 15, { martial: true }),
    ],
    armour: [mail, shield],
    gear: [gear("Torch", 1, 0.01, 6), gear("Crowbar", 5, 2), gear("Iron Pot", 10, 2), ...travelling],
    coins: { gp: 18, sp: 45, cp: 60 },
  },
  {
    _id: "actorSefa0000003",
    name: "Sefa Quill",
    calling: "Magic-User",
    level: 3,
    hp: 17,
    scores: [8, 14, 12, 17, 13, 11],
    skills: ["arcana"],
    weapons: [crossbow, weapon("Quarterstaff", "1d6", "melee", 4, 0.2)],
    armour: [],
    gear: [gear("Bolts", 0.075, 0.05, 20), gear("Spellbook", 3, 50), gear("Lantern", 2, 5), ...travelling],
    coins: { gp: 52, sp: 8, cp: 0 },
  },
  {
    _id: "actorVane0000004",
    name: "Captain Vane",
    level: 5,
    hp: 32,
    scores: [12, 16, 14, 12, 12, 15],
    skills: ["acrobatics", "intimidation"],
    weapons: [
      weapon("Rapier", "1d8", "melee", 2, 25, { martial: true, finesse: true }),
      weapon("Pistol", "1d10", "shot", 3, 250, { martial: true }),
    ],
    armour: [leather],
    gear: [],
    coins: { gp: 40, sp: 0, cp: 0 },
  },
  {
    _id: "actorGrub0000005",
    name: "Old Grub",
    large: true,
    level: 4,
    hp: 30,
    scores: [19, 8, 16, 6, 8, 7],
    skills: [],
    weapons: [
      weapon("Club", "2d8", "melee", 20, 0),
      weapon("Javelin", "2d6", "thrown", 4, 1, { quantity: 3 }),
    ],
    armour: [leather],
    gear: [gear("Sack of Turnips", 30, 0.3)],
    coins: { gp: 0, sp: 70, cp: 200 },
  },
  {
    _id: "actorWren0000006",
    name: "Wren the Poacher",
    level: 2,
    hp: 11,
    scores: [10, 15, 12, 10, 13, 9],
    skills: ["stealth", "survival"],
    weapons: [weapon("Shortbow", "1d6", "shot", 2, 25), dagger(1)],
    armour: [leather],
    gear: [gear("Snare", 0.5, 0.1, 4)],
    coins: { gp: 0, sp: 9, cp: 14 },
  },
];
