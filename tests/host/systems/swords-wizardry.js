// Evidence: vonkow/swords-wizardry 3.2.1, template.json and module/actor/actor.mjs. Nearly all is typed in.
import { ABILITIES, byKey, d20Modifier, defaultsFrom } from "./support.js";

const treasure = { pp: 0, gp: 0, sp: 0, cp: 0, gems: "", misc: "" };
const base = {
  hp: { value: 4, min: 0, max: 4 },
  ac: { value: 9 },
  aac: { value: 10 },
  moveRate: { value: 12 },
  save: { value: 15 },
  tHAACB: 0,
  tHAC0: 19,
  treasure,
};
const ACTORS = {
  character: {
    ...base,
    level: { value: 1 },
    class: "",
    carryWeight: { value: 0 },
    abilities: byKey(ABILITIES, () => ({ value: 10 })),
    modifiers: byKey(["toHit", "damage", "carry", "missileToHit", "ac", "hp"], () => ({ value: 0 })),
  },
  container: { treasure },
  npc: { ...base, cl: 0, hd: 1, morale: 0 },
};

const goods = { quantity: 1, weight: 0, pp: 0, gp: 0, sp: 0, cp: 0 };
const ITEMS = {
  item: goods,
  armor: { ...goods, effectOnAC: 0 },
  weapon: { ...goods, missile: false, modifier: "0", damageFormula: "1d6" },
};

export const swordsWizardry = {
  id: "swords-wizardry",
  title: "Swords & Wizardry",
  version: "3.2.1",
  actorTypes: Object.keys(ACTORS),
  settings: { useAscendingAC: false },
  withDefaults: defaultsFrom(ACTORS, ITEMS),
  prepare({ type, system }) {
    if (type !== "character") return;
    for (const ability of Object.values(system.abilities)) ability.mod = d20Modifier(ability.value);
    for (const modifier of Object.values(system.modifiers)) modifier.v = Math.floor(modifier.value);
  },
  preUpdate(actor, { system }) {
    // A bonus of 0 is not carried over, there as here.
    if (system?.tHAACB) system.tHAC0 = 19 - system.tHAACB;
    else if (system?.tHAC0) system.tHAACB = 19 - system.tHAC0;
    if (system?.ac && system.ac.value !== actor.system.ac.value) system.aac = { value: 19 - system.ac.value };
    else if (system?.aac) system.ac = { value: 19 - system.aac.value };
  },
};
