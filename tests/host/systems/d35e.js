// Evidence: greylore-d20/D35E 2.4.3, template.json and module/actor/update/actorUpdater.js.
// The real system works out its totals during an update and saves them, so they arrive with the source data
// and preparation leaves them be. That recalculation is not modelled: to change a total, update the total.
import { ABILITIES, byKey, defaultsFrom } from "./support.js";

const SKILLS = "blc blf clm dip hid int jmp lis mos sen spt src swm tmb".split(" ");

const coins = { pp: 0, gp: 0, sp: 0, cp: 0 };
const common = {
  abilities: byKey(ABILITIES, () => ({ value: 10, total: 10, mod: 0 })),
  attributes: {
    hp: { value: 10, min: -100, max: 10, temp: 0, nonlethal: 0 },
    init: { total: 0 },
    bab: { total: 0 },
    ac: byKey(["normal", "touch", "flatFooted"], () => ({ total: 10 })),
    savingThrows: byKey(["fort", "ref", "will"], () => ({ total: 0 })),
    attack: { general: 0, melee: 0, ranged: 0 },
    damage: { general: 0, weapon: 0, spell: 0 },
    energyDrain: 0,
    speed: { land: { base: 30, total: 30 } },
  },
  skills: byKey(SKILLS, () => ({ points: 0, rank: 0, mod: 0 })),
  traits: { size: "med", actualSize: "med", languages: { value: [], custom: "" } },
  currency: coins,
  altCurrency: coins,
};
const ACTORS = byKey(["character", "npc", "trap", "object"], () => common);

const goods = { quantity: 1, weight: 0, price: 0, carried: true, containerId: "none" };
const ITEMS = {
  ...byKey(["weapon", "equipment", "consumable", "loot", "valuable"], () => goods),
  // module/item/extensions/combatChanges.js: each change is [roll, action type, condition, field, amount].
  feat: { combatChanges: [], customAttributes: {} },
  attack: {
    baseWeaponType: "",
    actionType: null,
    ability: { attack: null, damage: null, damageMult: 1 },
    attackBonus: "",
    damage: { parts: [] },
    enh: null,
    masterwork: false,
    proficient: true,
    thrown: false,
  },
};

export const d35e = {
  id: "D35E",
  title: "3.5e SRD",
  version: "2.4.3",
  actorTypes: Object.keys(ACTORS),
  settings: {},
  withDefaults: defaultsFrom(ACTORS, ITEMS),
  prepare() {},
};
