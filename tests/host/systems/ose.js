// Evidence: NecroticGnome/ose-foundry-core 26a8280e, template.json, src/module/actor/data-model-{character,
// monster}.js, data-model-classes/ and entity.js. Its load is derived in `encumbrance.js`.
import { ABILITIES, byKey, defaultsFrom, under } from "./support.js";

const common = {
  hp: { hd: "1d8", value: 20, max: 20 },
  ac: { value: 0, mod: 0 },
  aac: { value: 0, mod: 0 },
  thac0: { value: 19, bba: 0, mod: { missile: 0, melee: 0 } },
  saves: byKey(["death", "wand", "paralysis", "breath", "spell"], () => ({ value: 0 })),
  movement: { base: 120 },
  initiative: { value: 0, mod: 0 },
  languages: { value: [] },
  spells: { enabled: false, ...byKey([0, 1, 2, 3, 4, 5, 6], () => ({ max: 0 })) },
};
const ACTORS = {
  character: under(common, {
    config: { movementAuto: true },
    details: { class: "", level: 1 },
    scores: byKey(ABILITIES, () => ({ value: 0, bonus: 0 })),
    encumbrance: { max: 1600 },
  }),
  monster: under(common, { details: { morale: 0 } }),
};

const physical = { quantity: { value: 1, max: 0 }, weight: 0, cost: 0, containerId: "", itemslots: 1 };
// Their data models start these at none, and still count each once.
const uncounted = { ...physical, quantity: { value: 0, max: 0 } };
const ITEMS = {
  item: { ...physical, itemslots: 0, treasure: false },
  spell: { lvl: 1, class: "Magic-User", description: "", memorized: 0, cast: 0 },
  container: { ...uncounted, itemIds: [] },
  weapon: { ...physical, equipped: false, damage: "1d6", bonus: 0, tags: [], missile: false, melee: true },
  armor: { ...uncounted, equipped: false, ac: { value: 9 }, aac: { value: 10 }, type: "light" },
};

/** Heavy armour takes two slots unless it says otherwise (`migrateData` in src/module/item/entity.js). */
const withSlots = (item) =>
  item.system?.type === "heavy" ? { ...item, system: { itemslots: 2, ...item.system } } : item;

const STEPS = [4, 6, 9, 13, 16, 18];

// As in the real system, these have getters and no fields, so a copy of one is empty.
class Scores {
  #source;
  constructor(source) {
    this.#source = source;
  }
  static {
    for (const key of ABILITIES) {
      Object.defineProperty(this.prototype, key, {
        get() {
          const { value, bonus } = this.#source[key];
          return { value, bonus, mod: STEPS.filter((step) => value >= step).length - 3 };
        },
      });
    }
  }
}

class ArmourClass {
  #value;
  #mod;
  constructor(key, { system, items }) {
    const worn = items
      .filter((item) => item.type === "armor" && item.system.equipped)
      .map((item) => item.system);
    const suit = worn.find(({ type }) => type !== "shield")?.[key].value ?? (key === "aac" ? 10 : 9);
    const shield = worn.find(({ type }) => type === "shield")?.[key].value ?? 0;
    this.#mod = system[key].mod;
    this.#value = suit + (key === "aac" ? 1 : -1) * (system.scores.dex.mod + shield + this.#mod);
  }
  get value() {
    return this.#value;
  }
  get mod() {
    return this.#mod;
  }
}

class Spells {
  #slots;
  constructor({ enabled, ...levels }) {
    this.#slots = byKey(Object.keys(levels), (level) => ({ max: levels[level].max }));
  }
  get slots() {
    return this.#slots;
  }
}

export const ose = {
  id: "ose",
  title: "Old-School Essentials",
  version: "2.2.2",
  actorTypes: Object.keys(ACTORS),
  settings: {
    ascendingAC: false,
    ignoreAttackBonusOnDamageRoll: false,
    encumbranceOption: "detailed",
    significantTreasure: 800,
  },
  withDefaults: (source) => defaultsFrom(ACTORS, ITEMS)({ ...source, items: source.items?.map(withSlots) }),
  prepare(actor) {
    if (!(actor.type in ACTORS)) return;
    actor.system.spells = new Spells(actor.system.spells);
    if (actor.type !== "character") return void (actor.system.encumbrance = { value: 0, max: 1600 });
    actor.system.scores = new Scores(actor.system.scores);
    for (const key of ["ac", "aac"]) actor.system[key] = new ArmourClass(key, actor);
  },
};
