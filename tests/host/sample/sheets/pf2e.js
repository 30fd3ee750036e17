import { byKey, d20Modifier } from "../../systems/support.js";
import { item, scoresOf, slug } from "./parts.js";

const goods = ({ quantity, weight }) => ({
  quantity,
  bulk: { value: weight < 5 ? 0.1 : Math.ceil(weight / 20) },
});
const isRanged = ({ use }) => use === "shot" || use === "thrown";
const traitsOf = ({ use, finesse }) => ({
  value: [finesse && "finesse", { both: "thrown-10", thrown: "thrown" }[use]].filter(Boolean),
});

function character(person, abilities) {
  const weapon = (arm) =>
    item(arm.name, "weapon", {
      ...goods(arm),
      baseItem: slug(arm.name),
      category: arm.martial ? "martial" : "simple",
      damage: { die: arm.dice.slice(1) },
      range: isRanged(arm) ? 30 : null,
      traits: traitsOf(arm),
    });
  const armour = (piece) =>
    piece.grade === "shield"
      ? item(piece.name, "shield", goods(piece))
      : item(piece.name, "armor", {
          ...goods(piece),
          equipped: { inSlot: true },
          ...(piece.grade === "light"
            ? { category: "light", acBonus: 1, dexCap: 4, strength: 0, checkPenalty: -1 }
            : { category: "medium", acBonus: 4, dexCap: 1, strength: 3, checkPenalty: -2 }),
        });
  const trained = (...keys) => byKey(keys, () => 1);
  return {
    type: "character",
    system: {
      abilities,
      attributes: { hp: { value: person.hp } },
      details: { level: { value: person.level } },
      skills: byKey(person.skills, () => ({ rank: 1 })),
    },
    items: [
      item("Human", "ancestry", { hp: 8, speed: 25 }),
      item(person.calling, "class", {
        hp: 6,
        perception: 1,
        savingThrows: trained("fortitude", "reflex", "will"),
        attacks: trained("unarmed", "simple", "martial"),
        defenses: trained("unarmored", "light", "medium"),
      }),
      ...person.weapons.map(weapon),
      ...person.armour.map(armour),
      ...person.gear.map((thing) => item(thing.name, "equipment", goods(thing))),
    ],
  };
}

function npc({ level, hp, skills, weapons }, abilities) {
  const trained = (key) => level + 2 + abilities[key].mod;
  const keyOf = { intimidation: "cha", survival: "wis" };
  const attack = (arm) =>
    item(arm.name, "melee", {
      bonus: { value: trained(isRanged(arm) || arm.finesse ? "dex" : "str") + 2 },
      damageRolls: { 0: { damage: `${arm.dice}+${arm.use === "shot" ? 1 : abilities.str.mod}` } },
      range: isRanged(arm) ? { increment: 30, max: null } : null,
      traits: traitsOf(arm),
    });
  return {
    type: "npc",
    system: {
      abilities,
      attributes: { ac: { value: 11 + trained("dex") }, hp: { value: hp, max: hp } },
      details: { level: { value: level } },
      perception: { mod: trained("wis") },
      saves: {
        fortitude: { value: trained("con") },
        reflex: { value: trained("dex") },
        will: { value: trained("wis") },
      },
      skills: byKey(skills, (key) => ({ base: trained(keyOf[key] ?? "dex") })),
    },
    items: weapons.map(attack),
  };
}

export const pf2e = (person) =>
  (person.calling ? character : npc)(
    person,
    scoresOf(person, (score) => ({ mod: d20Modifier(score) })),
  );
