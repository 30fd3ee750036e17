// Evidence: foundryvtt/dnd5e 5.3.3, module/data/actor/{character,npc}.mjs and templates/, and the recordings in
// tests/real. Its load is derived in `encumbrance.js`.
import { magicOf, prepareActivities, prepareItem } from "./dnd5e-items.js";
import { addEdge, appliedEffects, applyEffects } from "./effects.js";
import { bonusOf } from "./formulas.js";
import { ABILITIES, byKey, d20Modifier, defaultsFrom, total, under } from "./support.js";

const SKILLS = {
  str: ["ath"],
  dex: ["acr", "slt", "ste"],
  int: ["arc", "his", "inv", "nat", "rel"],
  wis: ["ani", "ins", "med", "prc", "sur"],
  cha: ["dec", "itm", "prf", "per"],
};

const currency = { pp: 0, gp: 0, ep: 0, sp: 0, cp: 0 };
const common = {
  abilities: byKey(ABILITIES, () => ({
    value: 10,
    proficient: 0,
    bonuses: { check: "", save: "" },
    save: {},
  })),
  attributes: {
    ac: { calc: "default", flat: null },
    hp: { value: 0, max: 0, temp: null, tempmax: null },
    init: { ability: "", bonus: "" },
    movement: { units: null, hover: false },
  },
  details: {},
  traits: { size: "med", ...byKey(["di", "dr", "dv", "ci"], () => ({ value: [] })) },
  currency,
};
const creature = under(common, {
  skills: Object.fromEntries(
    Object.entries(SKILLS).flatMap(([ability, keys]) =>
      keys.map((key) => [key, { value: 0, ability, bonuses: { check: "", passive: "" } }]),
    ),
  ),
  bonuses: {
    ...byKey(["mwak", "rwak", "msak", "rsak"], () => ({ attack: "", damage: "" })),
    abilities: { check: "", save: "", skill: "" },
  },
  traits: { languages: { value: [], custom: "" } },
});
const ACTORS = {
  character: under(creature, {
    attributes: { hp: { max: null, bonuses: { level: "", overall: "" } } },
    traits: { weaponProf: { value: [] } },
  }),
  npc: under(creature, { attributes: { hp: { value: 10, max: 10, formula: "" } }, details: { cr: 1 } }),
  vehicle: under(common, {
    abilities: byKey(["int", "wis", "cha"], () => ({ value: 0 })),
    attributes: {
      ac: { calc: "flat" },
      hp: { value: null, max: null },
      capacity: { cargo: { units: "tn" } },
      quality: { value: 4 },
    },
    traits: { size: "lg" },
  }),
  group: { members: [], currency },
  encounter: { members: [], currency },
};

const physical = {
  quantity: 1,
  weight: { value: 0, units: "lb" },
  price: { value: 0, denomination: "gp" },
  container: null,
  properties: [],
};
const usable = { ...physical, equipped: false, type: { value: "" }, activities: {} };
const ITEMS = {
  weapon: under(usable, {
    type: { value: "simpleM", baseItem: "" },
    damage: { base: { number: null, denomination: null, bonus: "", types: [], custom: { enabled: false } } },
    magicalBonus: "",
    proficient: null,
  }),
  equipment: under(usable, { armor: { value: null, dex: null } }),
  consumable: usable,
  tool: usable,
  loot: { ...physical, type: { value: "" } },
  container: { ...physical, equipped: false, currency },
  class: { levels: 1, hd: { denomination: "d6" }, advancement: {} },
  race: { movement: {} },
  feat: { activities: {}, properties: [] },
};

const ARMOUR_CLASSES = {
  default: "@attributes.ac.armor + @attributes.ac.dex",
  mage: "13 + @abilities.dex.mod",
  draconic: "13 + @abilities.dex.mod",
  unarmoredMonk: "10 + @abilities.dex.mod + @abilities.wis.mod",
  unarmoredBarb: "10 + @abilities.dex.mod + @abilities.con.mod",
  unarmoredBard: "10 + @abilities.dex.mod + @abilities.cha.mod",
};

const identifierOf = (name, identifier) => identifier || name.toLowerCase().replaceAll(" ", "-");
const stepsOf = ({ system }, type) => Object.values(system.advancement).filter((step) => step.type === type);

/** What formulas can name. A class's scale values are those of its level. */
function rollDataOf({ system }, classes) {
  const scaleOf = (item) =>
    stepsOf(item, "ScaleValue").map(({ title, configuration: { identifier, scale } }) => {
      const [, now = {}] = Object.entries(scale).findLast(([level]) => level <= item.system.levels) ?? [];
      return [identifierOf(title, identifier), now.faces ? `${now.number ?? 1}d${now.faces}` : now.value];
    });
  const byClass = (make) =>
    Object.fromEntries(classes.map((item) => [identifierOf(item.name, item.system.identifier), make(item)]));
  const scale = byClass((item) => Object.fromEntries(scaleOf(item)));
  return { ...system, prof: system.attributes.prof, classes: byClass((item) => item.system), scale };
}

function prepareScores({ system, flags, statuses }, data, isLegacy) {
  const { abilities, skills = {}, attributes, bonuses } = system;
  const { jackOfAllTrades, initiativeAlert, remarkableAthlete } = flags?.dnd5e ?? {};
  const all = bonuses?.abilities ?? {};
  const trained = (share) => Math.floor(share * attributes.prof);
  for (const ability of Object.values(abilities)) ability.mod = d20Modifier(ability.value);
  for (const ability of Object.values(abilities)) {
    ability.checkBonus = bonusOf(data, ability.bonuses.check, all.check);
    ability.save.value =
      ability.mod + trained(ability.proficient) + bonusOf(data, ability.bonuses.save, all.save);
  }
  for (const skill of Object.values(skills)) {
    const { mod, checkBonus } = abilities[skill.ability];
    if (jackOfAllTrades) skill.value ||= 0.5;
    skill.mod = mod;
    skill.proficient = skill.value;
    skill.total = mod + checkBonus + trained(skill.value) + bonusOf(data, skill.bonuses.check, all.skill);
    skill.passive = 10 + skill.total + bonusOf(data, skill.bonuses.passive) + 5 * (skill.roll?.mode ?? 0);
  }
  const { init } = attributes;
  const { mod, checkBonus } = abilities[init.ability || "dex"];
  const feats = isLegacy
    ? (initiativeAlert ? 5 : 0) + trained(jackOfAllTrades ? 0.5 : 0)
    : trained(initiativeAlert ? 1 : 0);
  Object.assign(init, {
    mod,
    total: mod + checkBonus + feats + bonusOf(data, init.bonus, attributes.quality?.value),
  });
  if (!isLegacy && (remarkableAthlete || statuses.has("invisible"))) addEdge(init, 1);
}

const wornBy = ({ items }, ...kinds) =>
  items.find(
    ({ type, system }) => type === "equipment" && system.equipped && kinds.includes(system.type.value),
  );
const SUITS = ["light", "medium", "heavy", "natural"];

function prepareArmour(actor, data) {
  const { attributes, abilities } = actor.system;
  const { ac } = attributes;
  const valueOf = (item) =>
    item && item.system.armor.value + bonusOf(data, magicOf(item.system, item.system.armor.magicalBonus));
  if (ac.calc === "flat") return void (ac.value = Number(ac.flat));
  if (ac.calc === "natural") ac.base = Number(ac.flat);
  else {
    ac.equippedArmor = wornBy(actor, ...SUITS);
    const { armor, type } = ac.equippedArmor?.system ?? {};
    ac.armor = valueOf(ac.equippedArmor) || 10;
    ac.dex = type?.value === "heavy" ? 0 : Math.min(armor?.dex ?? Infinity, abilities.dex.mod);
    ac.base = bonusOf(data, ARMOUR_CLASSES[ac.calc] ?? ac.formula);
  }
  ac.equippedShield = wornBy(actor, "shield");
  ac.shield = valueOf(ac.equippedShield) ?? 0;
  ac.bonus = bonusOf(data, ac.bonus);
  ac.value = ac.base + ac.shield + ac.bonus;
}

function prepareHitPoints({ type, system }, classes, data) {
  const { hp } = system.attributes;
  if (type === "character" && hp.max === null) {
    const rolled = total(classes, (item) => {
      const sides = Number((item.system.hitDice ?? item.system.hd.denomination).slice(1));
      const gained = (roll) => ({ max: sides, avg: sides / 2 + 1 })[roll] ?? roll;
      const rolls = Object.values(stepsOf(item, "HitPoints")[0]?.value ?? {});
      return total(rolls, (roll) => Math.max(1, gained(roll) + system.abilities.con.mod));
    });
    hp.max =
      rolled + bonusOf(data, hp.bonuses.level) * system.details.level + bonusOf(data, hp.bonuses.overall);
  }
  hp.max ??= 0;
  hp.effectiveMax = Math.max(hp.max + (hp.tempmax ?? 0), 0);
  hp.value = Math.min(hp.value, hp.effectiveMax);
}

function prepareSpeed({ system: { attributes }, items }) {
  const { movement } = attributes;
  // Version 6 stores it among `speeds` (module/data/shared/movement-field.mjs).
  const { speeds } = movement;
  if (speeds)
    Object.defineProperty(movement, "walk", {
      get: () => speeds.walk,
      set(walk) {
        speeds.walk = walk;
      },
    });
  const walk = items.find(({ type }) => type === "race")?.system.movement.walk;
  if (!movement.walk && walk) movement.fromSpecies = { walk };
  movement.walk = String(movement.walk || walk || "");
  movement.units ??= "ft";
}

function prepareCreature(actor, setting) {
  const { attributes, details, traits, skills } = actor.system;
  const classes = actor.items.filter((item) => item.type === "class");
  if (actor.type === "vehicle") attributes.prof = 0;
  else {
    details.level = total(classes, (item) => item.system.levels);
    const rank = actor.type === "npc" ? Math.max(details.cr, details.level, 1) : details.level;
    attributes.prof = details.cr === null ? 0 : Math.floor((rank + 7) / 4);
  }
  Object.assign(attributes.ac, { bonus: "", shield: 0 });
  prepareSpeed(actor);

  const effects = appliedEffects(actor);
  applyEffects(actor, effects);
  actor.statuses = new Set(effects.flatMap(({ statuses = [] }) => [...statuses]));
  for (const trait of Object.values(traits))
    for (const key of ["value", "bypasses"])
      if (Array.isArray(trait?.[key])) trait[key] = new Set(trait[key]);
  if (skills && wornBy(actor, ...SUITS)?.system.properties.has("stealthDisadvantage"))
    addEdge(skills.ste, -1);

  const data = rollDataOf(actor, classes);
  prepareScores(actor, data, setting("rulesVersion") === "legacy");
  prepareArmour(actor, data);
  prepareHitPoints(actor, classes, data);
  const walk = bonusOf(data, attributes.movement.walk);
  attributes.movement.walk = walk && walk + bonusOf(data, attributes.movement.bonus);
  return data;
}

export const dnd5e = {
  id: "dnd5e",
  title: "Dungeons & Dragons Fifth Edition",
  version: "5.3.3",
  actorTypes: Object.keys(ACTORS),
  settings: { encumbrance: "none", currencyWeight: true, metricWeightUnits: false, rulesVersion: "modern" },
  withDefaults: defaultsFrom(ACTORS, ITEMS),
  prepare(actor, setting) {
    for (const item of actor.items) prepareItem(item);
    const data = actor.system.abilities ? prepareCreature(actor, setting) : {};
    for (const item of actor.items) prepareActivities(actor, item, data);
  },
};
