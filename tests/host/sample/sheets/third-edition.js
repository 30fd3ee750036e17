import { d20Modifier, total } from "../../systems/support.js";
import { item, scoresOf } from "./parts.js";

const PROTECTION = { light: 2, heavy: 6, shield: 2 };

const usesOf = ({ use }) => (use === "both" ? ["melee", "thrown"] : [use]);
const abilityFor = (use) => ({
  attack: use === "melee" ? "str" : "dex",
  damage: use === "shot" ? "" : "str",
});
const ranksIn = ({ skills, level }, name) => (skills.includes(name) ? level : 0);
const progressOf = ({ calling }) => ({ Thief: "med", "Magic-User": "low" })[calling] ?? "high";

export function pf1(person) {
  const { calling, level } = person;
  const goods = ({ quantity, weight, price }) => ({ quantity, weight: { value: weight }, price });
  const actionsOf = (weapon) =>
    usesOf(weapon).map((use) => ({
      _id: use.padEnd(16, "0"),
      actionType: { melee: "mwak", thrown: "twak", shot: "rwak" }[use],
      ability: abilityFor(use),
      damage: { parts: [{ formula: weapon.dice }] },
    }));
  return {
    type: calling ? "character" : "npc",
    system: {
      abilities: scoresOf(person, (value) => ({ value })),
      skills: {
        acr: { rank: ranksIn(person, "acrobatics") },
        int: { rank: ranksIn(person, "intimidation") },
      },
      traits: { size: person.large ? "lg" : "med" },
      currency: person.coins,
    },
    items: [
      item(calling ?? "Warrior", "class", {
        level,
        hp: person.hp - level * d20Modifier(person.scores[2]),
        bab: progressOf(person),
        classSkills: { acr: true, int: true },
      }),
      ...person.weapons.map((weapon) =>
        item(weapon.name, "weapon", { ...goods(weapon), actions: actionsOf(weapon) }),
      ),
      ...person.armour.map((piece) =>
        item(piece.name, "equipment", {
          ...goods(piece),
          subType: piece.grade === "shield" ? "shield" : "armor",
          armor: { value: PROTECTION[piece.grade] },
        }),
      ),
      ...person.gear.map((thing) => item(thing.name, "loot", goods(thing))),
    ],
  };
}

/** This system saves its totals, so they are part of the source data. */
export function d35e(person) {
  const { level, hp } = person;
  const abilities = scoresOf(person, (value) => ({ value, total: value, mod: d20Modifier(value) }));
  const size = person.large ? "lg" : "med";
  const skill = (name, key) => {
    const rank = ranksIn(person, name);
    return { points: rank, rank, mod: rank + abilities[key].mod };
  };
  const goods =
    (type) =>
    ({ name, quantity, weight, price }) =>
      item(name, type, { quantity, weight, price });
  const attacksOf = (weapon) =>
    usesOf(weapon).map((use) =>
      item(weapon.name, "attack", {
        actionType: use === "melee" ? "mwak" : "rwak",
        thrown: use === "thrown",
        ability: abilityFor(use),
        damage: { parts: [[weapon.dice, "", ""]] },
      }),
    );
  const protection = total(person.armour, ({ grade }) => PROTECTION[grade]) - Number(size === "lg");
  return {
    type: person.calling ? "character" : "npc",
    system: {
      abilities,
      attributes: {
        hp: { value: hp, max: hp },
        init: { total: abilities.dex.mod },
        bab: { total: Math.floor(level * { high: 1, med: 0.75, low: 0.5 }[progressOf(person)]) },
        ac: { normal: { total: 10 + abilities.dex.mod + protection } },
        savingThrows: { will: { total: Math.floor(level / 3) + abilities.wis.mod } },
      },
      skills: { tmb: skill("acrobatics", "dex"), int: skill("intimidation", "cha") },
      traits: { size, actualSize: size },
      currency: person.coins,
    },
    items: [
      ...person.weapons.map(goods("weapon")),
      ...person.weapons.flatMap(attacksOf),
      ...person.armour.map(goods("equipment")),
      ...person.gear.map(goods("loot")),
    ],
  };
}
