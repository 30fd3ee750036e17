// The sample world's people as each game system's actor source data.
import { ABILITIES, byKey } from "../systems/support.js";
import { PEOPLE } from "./people.js";

const scoresOf = ({ scores }, make) => byKey(ABILITIES, (key, index) => make(scores[index], key));
const item = (name, type, system) => ({ name, type, system });
const slug = (name) => name.toLowerCase().replaceAll(" ", "");
const belongings = ({ weapons, armour, gear }) => [...weapons, ...armour, ...gear];

function dnd5e(person) {
  const { calling, level, hp } = person;
  const [className, die, saves] =
    {
      Thief: ["Rogue", "d8", ["dex", "int"]],
      Fighter: ["Fighter", "d10", ["str", "con"]],
      "Magic-User": ["Wizard", "d6", ["int", "wis"]],
    }[calling] ?? [];
  const skills = {
    acrobatics: "acr",
    arcana: "arc",
    athletics: "ath",
    intimidation: "itm",
    stealth: "ste",
    survival: "sur",
  };
  const goods = ({ quantity, weight, price }) => ({
    quantity,
    weight: { value: weight, units: "lb" },
    price: { value: price, denomination: "gp" },
  });
  const weapon = ({ name, dice, use, martial, finesse, ...rest }) => {
    const [number, denomination] = dice.split("d").map(Number);
    return item(name, "weapon", {
      ...goods(rest),
      equipped: true,
      type: { value: (martial ? "martial" : "simple") + (use === "shot" ? "R" : "M"), baseItem: slug(name) },
      properties: [finesse && "fin", { both: "thr", thrown: "thr", shot: "amm" }[use]].filter(Boolean),
      damage: { base: { number, denomination } },
      activities: { dnd5eactivity000: { _id: "dnd5eactivity000", type: "attack" } },
    });
  };
  const armour = (piece) =>
    item(piece.name, "equipment", {
      ...goods(piece),
      equipped: true,
      type: { value: piece.grade },
      armor: { value: { light: 11, heavy: 16, shield: 2 }[piece.grade] },
    });
  return {
    type: calling ? "character" : "npc",
    system: {
      abilities: scoresOf(person, (value, key) => ({ value, proficient: Number(saves?.includes(key) ?? 0) })),
      skills: Object.fromEntries(person.skills.map((name) => [skills[name], { value: 1 }])),
      attributes: { hp: { value: hp, max: hp }, movement: { walk: person.large ? "40" : "30" } },
      details: calling ? {} : { cr: level / 2 >= 2 ? 2 : 0.5 },
      traits: {
        size: person.large ? "lg" : "med",
        languages: { value: ["common"] },
        ...(calling && { weaponProf: { value: calling === "Magic-User" ? ["sim"] : ["sim", "mar"] } }),
      },
      currency: person.coins,
    },
    items: [
      ...(calling ? [item(className, "class", { levels: level, hd: { denomination: die } })] : []),
      ...person.weapons.map(weapon),
      ...person.armour.map(armour),
      ...person.gear.map((thing) => item(thing.name, "loot", goods(thing))),
    ],
  };
}

/** Old-school characters are frailer, and only monsters improve their attack with every Hit Die. */
const oldSchool = ({ calling, level, hp }) => ({ hp: Math.round(hp * 0.6), attack: calling ? 0 : level });

function ose(person) {
  const { calling, level } = person;
  const { hp, attack } = oldSchool(person);
  // Weight is in coins, ten to the pound.
  const goods = ({ quantity, weight, price }) => ({
    quantity: { value: quantity },
    weight: weight * 10,
    cost: price,
  });
  const weapon = ({ name, dice, use, ...rest }) =>
    item(name, "weapon", {
      ...goods(rest),
      equipped: true,
      damage: dice,
      melee: use === "melee" || use === "both",
      missile: use !== "melee",
    });
  const armour = (piece) => {
    const [ac, aac] = { light: [7, 12], heavy: [5, 14], shield: [1, 1] }[piece.grade];
    return item(piece.name, "armor", {
      ...goods(piece),
      equipped: true,
      type: piece.grade,
      ac: { value: ac },
      aac: { value: aac },
    });
  };
  const coins = Object.entries(person.coins)
    .filter(([, quantity]) => quantity > 0)
    .map(([coin, quantity]) =>
      item(coin.toUpperCase(), "item", {
        ...goods({ quantity, weight: 0.1, price: { gp: 1, sp: 0.1, cp: 0.01 }[coin] }),
        treasure: true,
      }),
    );
  return {
    type: calling ? "character" : "monster",
    system: {
      hp: { hd: `${level}d${calling && calling !== "Fighter" ? 4 : 8}`, value: hp, max: hp },
      thac0: { value: 19 - attack, bba: attack },
      languages: { value: ["Common"] },
      ...(calling
        ? { scores: scoresOf(person, (value) => ({ value })), details: { class: calling, level } }
        : { ac: { value: 6 }, aac: { value: 13 }, details: { morale: 8 } }),
    },
    items: [
      ...person.weapons.map(weapon),
      ...person.armour.map(armour),
      ...person.gear.map((thing) => item(thing.name, "item", goods(thing))),
      ...coins,
    ],
  };
}

function worldbuilding(person) {
  const attribute = (value, label) => ({ value, label, dtype: "Number" });
  return {
    type: "character",
    system: {
      health: { value: person.hp, max: person.hp },
      attributes: {
        ...scoresOf(person, (value, key) => attribute(value, key.toUpperCase())),
        gold: attribute(person.coins.gp, "Gold"),
      },
    },
    items: belongings(person).map(({ name, quantity, weight }) => item(name, "item", { quantity, weight })),
  };
}

const SHEETS = { dnd5e, ose, worldbuilding };

/** Three PCs and then three NPCs, the same people in every game system. */
export function sampleCast(systemId) {
  return PEOPLE.map((person) => {
    const { _id, name } = person;
    const { type, system, items } = structuredClone(SHEETS[systemId](person));
    const itemId = (index) => `item${_id.slice(5, 9)}${String(index + 1).padStart(8, "0")}`;
    return {
      _id,
      name,
      type,
      system,
      items: items.map((entry, index) => ({ _id: itemId(index), ...entry })),
    };
  });
}
