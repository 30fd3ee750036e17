// Evidence: greylore-d20/foundryvtt-pathfinder1 7b8b8fb8, public/template.json, module/documents/actor/
// actor-pf.mjs and utils/apply-changes.mjs; and for size, traits, speed and actions, the sources of release 11.5:
// module/documents/actor/{actor-pf,abstract/base-character}.mjs and module/components/action.mjs.
// Only changes that are plain numbers apply, and they all stack.
// Encumbrance, and its effect on skills and speed, is not derived.
import { ABILITIES, byKey, Collection, d20Modifier, defaultsFrom, total } from "./support.js";

const SKILLS = {
  acr: "dex",
  ste: "dex",
  clm: "str",
  swm: "str",
  per: "wis",
  sen: "wis",
  sur: "wis",
  int: "cha",
  dip: "cha",
  blf: "cha",
};
const SAVES = { fort: "con", ref: "dex", will: "wis" };
const SIZES = { fine: 8, dim: 4, tiny: 2, sm: 1, med: 0, lg: -1, huge: -2, grg: -4, col: -8 };

const coins = { pp: 0, gp: 0, sp: 0, cp: 0 };
const creature = {
  abilities: byKey(ABILITIES, () => ({ value: 10 })),
  attributes: {
    naturalAC: 0,
    energyDrain: 0,
    ac: { normal: { ability: "dex" } },
    attack: { meleeAbility: "str", rangedAbility: "dex" },
    savingThrows: byKey(Object.keys(SAVES), (key) => ({ base: 0, ability: SAVES[key] })),
    hp: { base: 0, temp: 0, nonlethal: 0, offset: 0 },
    init: { value: 0, ability: "dex" },
    speed: { land: { base: 30 } },
  },
  skills: byKey(Object.keys(SKILLS), (key) => ({
    ability: SKILLS[key],
    acp: ["str", "dex"].includes(SKILLS[key]),
    rank: 0,
  })),
  traits: { size: "med", languages: [], di: [], dr: { value: [], custom: "" } },
  currency: coins,
  altCurrency: coins,
};
const ACTORS = { character: creature, npc: creature, vehicle: {}, haunt: {}, trap: {} };

const goods = { quantity: 1, weight: { value: 0 }, price: 0, carried: true, equipped: true };
const ITEMS = {
  ...byKey(["consumable", "loot", "container"], () => goods),
  weapon: { ...goods, actions: [] },
  attack: { actions: [] },
  equipment: { ...goods, subType: "armor", armor: { value: 0, dex: null, acp: 0 } },
  class: {
    level: 1,
    hp: 8,
    bab: "low",
    savingThrows: byKey(Object.keys(SAVES), () => ({ value: "low" })),
    fc: { hp: { value: 0 } },
    classSkills: {},
  },
};

const KNOWN_TRAITS = ["common", "elven", "goblin", "orc", "cold", "fire"];

/** A stored list becomes sets, of what the system knows and of what somebody typed. */
const traitFrom = (base) => ({
  base,
  standard: new Set(base.filter((key) => KNOWN_TRAITS.includes(key))),
  custom: new Set(base.filter((key) => !KNOWN_TRAITS.includes(key))),
  total: new Set(base),
});

/** What is stored may say `_default` for an ability. Only the item's own `actions` say which that is. */
function preparedAction(stored, { meleeAbility, rangedAbility }) {
  const action = structuredClone(stored);
  const usual = { attack: action.actionType === "mwak" ? meleeAbility : rangedAbility, damage: "str" };
  for (const key of ["attack", "damage"])
    if (action.ability?.[key] === "_default") action.ability[key] = usual[key];
  return [action._id, action];
}

function prepare({ system, items }) {
  if (!system.abilities) return;
  const { abilities, attributes, skills, traits } = system;
  const inUse = items.filter(({ system }) => system.equipped !== false && system.active !== false);
  const ofType = (type) => inUse.filter((item) => item.type === type).map((item) => item.system);
  const changes = inUse.flatMap((item) => item.system.changes ?? []);
  const change = (name) => total(changes, ({ target, formula }) => target === name && formula);
  const classes = ofType("class");
  const armour = ofType("equipment").map((piece) => piece.armor);

  const size = Object.keys(SIZES).indexOf(traits.size) + change("size");
  traits.size = { base: traits.size, value: size };
  for (const key of ["languages", "di"]) traits[key] = traitFrom(traits[key]);
  for (const item of items)
    item.actions = new Collection(
      (item.system.actions ?? []).map((action) => preparedAction(action, attributes.attack)),
    );
  for (const [key, ability] of Object.entries(abilities)) {
    ability.total = ability.value + change(key);
    ability.mod = d20Modifier(ability.total);
  }
  for (const [key, skill] of Object.entries(skills)) {
    const trained = skill.rank > 0 && classes.some(({ classSkills }) => classSkills[key]) ? 3 : 0;
    const penalty = skill.acp ? total(armour, ({ acp }) => acp) : 0;
    skill.mod =
      (abilities[skill.ability]?.mod ?? 0) + skill.rank + trained - penalty + change(`skill.${key}`);
  }
  for (const [key, save] of Object.entries(attributes.savingThrows)) {
    const base = total(classes, ({ level, savingThrows }) =>
      Math.floor(savingThrows[key].value === "high" ? 2 + level / 2 : level / 3),
    );
    save.total = base + abilities[save.ability].mod + change(key);
  }

  const { hp, init, ac, attack, speed } = attributes;
  attributes.hd = { total: total(classes, ({ level }) => level) };
  attributes.bab = {
    total: total(classes, ({ level, bab }) => Math.floor(level * { high: 1, med: 0.75, low: 0.5 }[bab])),
  };
  hp.max =
    hp.base +
    total(classes, ({ hp, fc }) => hp + fc.hp.value) +
    abilities.con.mod * attributes.hd.total +
    change("mhp");
  hp.value = hp.max + hp.offset;
  init.total = init.value + abilities[init.ability].mod + change("init");
  const dodging = Math.min(abilities.dex.mod, ...armour.map(({ dex }) => dex ?? Infinity));
  ac.normal.total =
    10 +
    dodging +
    total(armour, ({ value }) => value) +
    Object.values(SIZES)[size] +
    attributes.naturalAC +
    change("ac");
  Object.assign(attack, {
    shared: attributes.bab.total - attributes.energyDrain,
    general: change("attack"),
    melee: change("mattack"),
    ranged: change("rattack"),
    thrown: change("tattack"),
  });
  attributes.damage = {
    general: change("damage"),
    weapon: change("wdamage"),
    meleeAll: change("mdamage"),
    rangedAll: change("rdamage"),
  };
  speed.land.total = speed.land.unhindered = speed.land.base + change("landSpeed");
}

export const pf1 = {
  id: "pf1",
  title: "Pathfinder 1",
  version: "11.5",
  actorTypes: Object.keys(ACTORS),
  settings: { coinWeight: 50 },
  withDefaults: defaultsFrom(ACTORS, ITEMS),
  prepare,
  preUpdate(actor, changes) {
    const hp = changes.system?.attributes?.hp;
    if (hp?.value === undefined) return;
    hp.offset ??= hp.value - (hp.max ?? actor.system.attributes.hp.max);
    delete hp.value;
  },
};
