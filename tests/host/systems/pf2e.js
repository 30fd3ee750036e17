// Evidence: the declarations in npm @7h3laughingman/pf2e-types 7.10.4 (actor/{base,initiative}, actor/data/base,
// actor/{character,npc}/data, system/statistic, item/{weapon,melee}), and foundryvtt/pf2e, src/module/item/weapon/
// document.ts. Rule elements are not run, boosts count in full, and Bulk is not derived.
import { ABILITIES, byKey, defaultsFrom, total } from "./support.js";

const SKILLS = {
  acrobatics: "dex",
  athletics: "str",
  deception: "cha",
  diplomacy: "cha",
  intimidation: "cha",
  stealth: "dex",
  survival: "wis",
};
const SAVES = { fortitude: "con", reflex: "dex", will: "wis" };

const details = { level: { value: 1 }, languages: { value: [] } };
const initiative = { statistic: "perception" };
const ACTORS = {
  character: { abilities: null, attributes: { hp: { value: 0, temp: 0 } }, details, initiative, skills: {} },
  npc: {
    abilities: byKey(ABILITIES, () => ({ mod: 0 })),
    attributes: { ac: { value: 10 }, hp: { value: 10, max: 10, temp: 0 }, speed: { value: 25 } },
    details,
    initiative,
    perception: { mod: 0 },
    saves: byKey(Object.keys(SAVES), () => ({ value: 0 })),
    skills: {},
  },
  ...byKey(["familiar", "hazard", "loot", "party", "vehicle", "army"], () => ({})),
};

const traits = { value: [] };
const goods = {
  quantity: 1,
  bulk: { value: 0 },
  size: "med",
  containerId: null,
  equipped: { carryType: "worn" },
  traits,
};
const ITEMS = {
  ...byKey(["armor", "shield", "ammo", "consumable", "equipment", "backpack", "treasure"], () => goods),
  weapon: {
    ...goods,
    category: "simple",
    baseItem: null,
    range: null,
    damage: { dice: 1, die: "d6", modifier: 0 },
    runes: { potency: 0, striking: 0 },
  },
  melee: { bonus: { value: 0 }, damageRolls: {}, range: null, traits },
};

/** Its modifier is a getter, so a copy has none. */
class Statistic {
  #mod;
  constructor(mod, proficient = true) {
    this.#mod = mod;
    this.proficient = proficient;
  }
  get mod() {
    return this.#mod;
  }
}

const isThrowable = ({ system }) => system.traits.value.some((trait) => trait.startsWith("thrown"));

function strike(source, totalModifier, isRanged) {
  const item = Object.create({
    get isMelee() {
      return !isRanged;
    },
    get isThrown() {
      return isRanged && isThrowable(source);
    },
  });
  Object.assign(item, { name: source.name, type: source.type, system: source.system });
  return { type: "strike", label: source.name, totalModifier, item };
}

function prepareNpc(actor) {
  const { system } = actor;
  actor.skills = byKey(
    Object.keys(SKILLS),
    (key) =>
      new Statistic(system.skills[key]?.base ?? system.abilities[SKILLS[key]].mod, key in system.skills),
  );
  actor.saves = byKey(Object.keys(SAVES), (key) => new Statistic(system.saves[key].value));
  actor.perception = new Statistic(system.perception.mod);
  // Older data says `weaponType`, which the real system migrates to a range.
  const isRanged = ({ range, weaponType }) => !!range || weaponType?.value === "ranged";
  system.actions = actor.items
    .filter((item) => item.type === "melee")
    .map((item) => strike(item, item.system.bonus.value, isRanged(item.system)));
}

function boostedAbilities({ system }, ...origins) {
  const chosen = (slots = {}) =>
    Object.values(slots).map(({ selected, value }) => selected ?? (value.length === 1 && value[0]));
  const boosts = [
    ...origins.flatMap((origin) => chosen(origin.boosts)),
    ...Object.values(system.build?.attributes.boosts ?? {}).flat(),
    system.details.keyability?.value,
  ];
  const flaws = origins.flatMap((origin) => chosen(origin.flaws));
  return byKey(ABILITIES, (key) => ({
    mod: total(boosts, (name) => name === key) - total(flaws, (name) => name === key),
  }));
}

function prepareCharacter(actor) {
  const { system, items } = actor;
  const [ancestry, background, calling] = ["ancestry", "background", "class"].map(
    (type) => items.find((item) => item.type === type)?.system ?? {},
  );
  system.abilities ??= boostedAbilities(actor, ancestry, background);
  const level = system.details.level.value;
  const mod = (key) => system.abilities[key].mod;
  const training = (rank) => (rank ? level + 2 * rank : 0);
  const statistic = (key, rank, extra = 0) => new Statistic(mod(key) + training(rank) + extra, rank > 0);
  const armour = items.find(({ type, system }) => type === "armor" && system.equipped.inSlot)?.system;
  const hampered = armour && mod("str") < armour.strength ? armour.checkPenalty : 0;

  const granted = [background, calling].flatMap((origin) => origin.trainedSkills?.value ?? []);
  actor.skills = byKey(Object.keys(SKILLS), (key) => {
    const rank = Math.max(system.skills[key]?.rank ?? 0, Number(granted.includes(key)));
    return statistic(SKILLS[key], rank, ["str", "dex"].includes(SKILLS[key]) ? hampered : 0);
  });
  actor.saves = byKey(Object.keys(SAVES), (key) => statistic(SAVES[key], calling.savingThrows?.[key]));
  actor.perception = statistic("wis", calling.perception);
  system.attributes.hp.max = (ancestry.hp ?? 0) + ((calling.hp ?? 0) + mod("con")) * level;
  // An item's FlatModifier rules. Evidence: @7h3laughingman/pf2e-types 7.10.4, rule-element/flat-modifier.d.ts.
  for (const { key, selector, value } of [...items].flatMap((item) => item.system.rules ?? []))
    if (key === "FlatModifier" && selector === "hp") system.attributes.hp.max += value;
  const defence = training(calling.defenses?.[armour?.category ?? "unarmored"]) + (armour?.acBonus ?? 0);
  system.attributes.ac = { value: 10 + Math.min(mod("dex"), armour?.dexCap ?? Infinity) + defence };

  const fist = {
    name: "Unarmed Attack",
    type: "weapon",
    system: {
      ...ITEMS.weapon,
      category: "unarmed",
      damage: { dice: 1, die: "d4", modifier: 0 },
      traits: { value: ["finesse"] },
    },
  };
  system.actions = [...items.filter((item) => item.type === "weapon"), structuredClone(fist)].map((item) => {
    const { category, damage, range, runes, traits } = item.system;
    if (damage.dice === 1) damage.dice += runes.striking;
    const bonus = training(calling.attacks?.[category]) + runes.potency;
    const atRange = strike(item, bonus + mod("dex"), true);
    if (range) return { ...atRange, altUsages: [] };
    const inHand = traits.value.includes("finesse") ? Math.max(mod("str"), mod("dex")) : mod("str");
    return { ...strike(item, bonus + inHand, false), altUsages: isThrowable(item) ? [atRange] : [] };
  });
}

export const pf2e = {
  id: "pf2e",
  title: "Pathfinder Second Edition",
  version: "7.10.4",
  actorTypes: Object.keys(ACTORS),
  settings: {},
  withDefaults: defaultsFrom(ACTORS, ITEMS),
  prepare(actor) {
    actor.initiative = null;
    if (actor.type === "character") prepareCharacter(actor);
    else if (actor.type === "npc") prepareNpc(actor);
    else return;
    actor.initiative = new Statistic(
      (actor.skills[actor.system.initiative.statistic] ?? actor.perception).mod,
    );
  },
};
