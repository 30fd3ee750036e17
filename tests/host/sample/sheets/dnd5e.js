import { item, scoresOf, slug } from "./parts.js";

export function dnd5e(person) {
  const { calling, level, hp } = person;
  const [className, die, saves] =
    {
      Thief: ["Rogue", "d8", ["dex", "int"]],
      Fighter: ["Fighter", "d10", ["str", "con"]],
      "Magic-User": ["Wizard", "d6", ["int", "wis"]],
    }[calling] ?? [];
  const skills = {
    acrobatics: ["acr", "dex"],
    arcana: ["arc", "int"],
    athletics: ["ath", "str"],
    intimidation: ["itm", "cha"],
    stealth: ["ste", "dex"],
    survival: ["sur", "wis"],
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
      skills: Object.fromEntries(
        person.skills.map((name) => skills[name]).map(([key, ability]) => [key, { value: 1, ability }]),
      ),
      attributes: { hp: { value: hp, max: hp }, movement: { walk: person.large ? "40" : "30" } },
      details: calling ? {} : { cr: level >= 4 ? 2 : 0.5 },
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
