// Evidence: foundryvtt/dnd5e 5.3.3, module/data/actor/{character,npc}.mjs and templates/, module/data/item/
// weapon.mjs, module/data/activity/{attack-data,base-activity}.mjs, module/data/fields/activities-field.mjs.
// Bonuses that are formulas rather than numbers count as 0 here. Encumbrance is not derived.
import { applyEffects } from "./effects.js";
import {
  ABILITIES,
  Collection,
  byKey,
  d20Modifier,
  defaultsFrom,
  total,
  under,
  withBonus,
} from "./support.js";

const SKILLS = {
  str: ["ath"],
  dex: ["acr", "slt", "ste"],
  int: ["arc", "his", "inv", "nat", "rel"],
  wis: ["ani", "ins", "med", "prc", "sur"],
  cha: ["dec", "itm", "prf", "per"],
};
const RANGES = {
  simpleM: "melee",
  martialM: "melee",
  simpleR: "ranged",
  martialR: "ranged",
  siege: "ranged",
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
  traits: { size: "med" },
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
  vehicle: under(common, { attributes: { ac: { calc: "flat" }, hp: { value: null, max: null } } }),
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
const ATTACK = {
  attack: { ability: "", bonus: "", flat: false, type: { value: "", classification: "" } },
  damage: { includeBase: true, parts: [] },
};

const flat = (...bonuses) => total(bonuses, (bonus) => bonus);

function prepareScores({ abilities, skills = {}, attributes, bonuses }) {
  const all = bonuses?.abilities ?? {};
  for (const ability of Object.values(abilities)) {
    ability.mod = d20Modifier(ability.value);
    ability.checkBonus = flat(ability.bonuses.check, all.check);
    ability.save.value = flat(
      ability.mod,
      ability.proficient * attributes.prof,
      ability.bonuses.save,
      all.save,
    );
  }
  for (const skill of Object.values(skills)) {
    const { mod, checkBonus } = abilities[skill.ability];
    skill.mod = mod;
    skill.proficient = skill.value;
    skill.total = flat(
      mod,
      checkBonus,
      Math.floor(skill.value * attributes.prof),
      skill.bonuses.check,
      all.skill,
    );
    skill.passive = 10 + skill.total;
  }
  const { mod, checkBonus } = abilities[attributes.init.ability || "dex"];
  Object.assign(attributes.init, { mod, total: flat(mod, checkBonus, attributes.init.bonus) });
}

function prepareArmour({ system: { attributes, abilities }, items }) {
  const { ac } = attributes;
  const worn = (...kinds) =>
    items.find(
      ({ type, system }) => type === "equipment" && system.equipped && kinds.includes(system.type.value),
    );
  if (ac.calc === "flat") {
    ac.value = Number(ac.flat);
    return;
  }
  if (ac.calc === "natural") ac.base = Number(ac.flat);
  else {
    ac.equippedArmor = worn("light", "medium", "heavy");
    const { armor, type } = ac.equippedArmor?.system ?? {};
    ac.dex = type?.value === "heavy" ? 0 : Math.min(armor?.dex ?? Infinity, abilities.dex.mod);
    ac.base = (armor?.value ?? 10) + ac.dex;
  }
  ac.equippedShield = worn("shield");
  ac.shield = ac.equippedShield?.system.armor.value ?? 0;
  ac.value = flat(ac.base, ac.shield, ac.bonus);
}

function prepareHitPoints({ type, system }, classes) {
  const { hp } = system.attributes;
  if (type === "character" && hp.max === null) {
    const rolled = total(classes, ({ system: { hitDice, hd, advancement } }) => {
      const sides = Number((hitDice ?? hd.denomination).slice(1));
      const levels = Object.values(advancement).find((step) => step.type === "HitPoints")?.value ?? {};
      return total(Object.values(levels), (roll) => ({ max: sides, avg: sides / 2 + 1 })[roll] ?? roll);
    });
    hp.max = flat(
      rolled,
      flat(system.abilities.con.mod, hp.bonuses.level) * system.details.level,
      hp.bonuses.overall,
    );
  }
  hp.max ??= 0;
  hp.effectiveMax = Math.max(hp.max + (hp.tempmax ?? 0), 0);
  hp.value = Math.min(hp.value, hp.effectiveMax);
}

function isProficient({ type, system }, weapon) {
  if (Number.isFinite(weapon.proficient)) return weapon.proficient;
  const known = system.traits.weaponProf?.value;
  const { value = "natural", baseItem } = weapon.type ?? {};
  return Number(
    type === "npc" || value === "natural" || !!known?.has(value.slice(0, 3)) || !!known?.has(baseItem),
  );
}

function prepareAttack(actor, { type, system: weapon }, activity) {
  const { attack, damage } = activity;
  const { abilities, attributes, bonuses } = actor.system;
  attack.type.value ||= RANGES[weapon.type?.value] ?? "melee";
  attack.type.classification ||= "weapon";
  const ranged = attack.type.value === "ranged";
  const either = weapon.properties.has("fin") || weapon.type?.value === "natural";
  const usual = either
    ? Math.max(abilities.str.mod, abilities.dex.mod)
    : abilities[ranged ? "dex" : "str"].mod;
  const mod = attack.ability === "none" ? 0 : (abilities[attack.ability]?.mod ?? usual);
  const magic = weapon.properties.has("mgc") ? weapon.magicalBonus : 0;
  const extra = bonuses?.[ranged ? "rwak" : "mwak"] ?? {};
  const toHit = attack.flat
    ? flat(attack.bonus)
    : flat(mod, isProficient(actor, weapon) * attributes.prof, attack.bonus, magic, extra.attack);

  const base =
    type === "weapon" && damage.includeBase && weapon.damage.base.number ? [weapon.damage.base] : [];
  const parts = [...base, ...damage.parts].map((part, index) => {
    const added = flat(part.bonus, index === 0 && extra.damage, part === base[0] && flat(mod, magic));
    const formula = withBonus(
      part.custom?.enabled ? part.custom.formula : `${part.number}d${part.denomination}`,
      added,
    );
    return { formula, label: formula, damageType: part.types?.[0] ?? null };
  });
  activity.labels = {
    modifier: String(toHit),
    toHit: toHit < 0 ? String(toHit) : `+${toHit}`,
    damage: parts,
  };
}

function prepareItem(actor, item) {
  const { system } = item;
  if (system.properties) system.properties = new Set(system.properties);
  if (!system.activities) return;
  system.activities = new Collection(
    Object.entries(system.activities).map(([id, source]) => {
      const activity = { ...under(source.type === "attack" ? ATTACK : {}, source), labels: {} };
      if (activity.type === "attack" && actor.system.abilities) prepareAttack(actor, item, activity);
      return [id, activity];
    }),
  );
}

function prepareCreature(actor) {
  const { attributes, details, traits } = actor.system;
  const classes = actor.items.filter((item) => item.type === "class");
  if (actor.type === "vehicle") attributes.prof = 0;
  else {
    details.level = total(classes, (item) => item.system.levels);
    const rank = actor.type === "npc" ? Math.max(details.cr, details.level, 1) : details.level;
    attributes.prof = Math.floor((rank + 7) / 4);
  }
  applyEffects(actor);
  for (const trait of [traits.languages, traits.weaponProf]) if (trait) trait.value = new Set(trait.value);
  const race = actor.items.find((item) => item.type === "race");
  // Version 6 stores it among `speeds` (module/data/shared/movement-field.mjs).
  const { speeds } = attributes.movement;
  if (speeds)
    Object.defineProperty(attributes.movement, "walk", {
      get: () => speeds.walk,
      set(walk) {
        speeds.walk = walk;
      },
    });
  attributes.movement.walk = Number(attributes.movement.walk ?? race?.system.movement.walk ?? 0);
  attributes.movement.units ??= "ft";
  prepareScores(actor.system);
  prepareArmour(actor);
  prepareHitPoints(actor, classes);
}

export const dnd5e = {
  id: "dnd5e",
  title: "Dungeons & Dragons Fifth Edition",
  version: "5.3.3",
  actorTypes: Object.keys(ACTORS),
  settings: { encumbrance: "none", currencyWeight: true, metricWeightUnits: false, rulesVersion: "modern" },
  withDefaults: defaultsFrom(ACTORS, ITEMS),
  prepare(actor) {
    if (actor.system.abilities) prepareCreature(actor);
    for (const item of actor.items) prepareItem(actor, item);
  },
};
