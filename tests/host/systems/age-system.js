// Evidence: vkdolea/age-system 4.0.3, template.json, modules/ageSystemActor.js and modules/ageSystemItem.js.
// The modifiers that items carry, such as armour's, are not modelled.
import { simplified } from "./formulas.js";
import { byKey, defaultsFrom } from "./support.js";

const ABILITIES = ["acc", "comm", "cons", "dex", "fight", "int", "per", "str", "will", "magic", "cunn"];

const ACTORS = {
  char: {
    level: 0,
    abilities: byKey(ABILITIES, () => ({ value: 0 })),
    defense: { base: 10, mod: 0, total: 10 },
    speed: { base: 10, mod: 0, total: 10 },
    health: { min: 0, value: 15, set: 15, max: 15 },
    gameMode: { selected: "pulp", specs: { pulp: { health: 20 } } },
    language: "",
    ...byKey(["gp", "sp", "cp", "currency"], () => 0),
  },
  vehicle: {},
  spaceship: {},
  organization: {},
};

const goods = { weight: 0, cost: 0, quantity: 1, equiped: false };
const ITEMS = {
  equipment: goods,
  weapon: { ...goods, useAbl: "acc", useFocus: "", dmgAbl: "str", damageFormula: "1d6", ranged: false },
  focus: { useAbl: "acc", improved: false, initialValue: 2 },
};

export const ageSystem = {
  id: "age-system",
  title: "AGE System",
  version: "4.0.3",
  actorTypes: Object.keys(ACTORS),
  settings: { wealthType: "resources" },
  withDefaults: defaultsFrom(ACTORS, ITEMS),
  prepare({ type, system, items }) {
    if (type !== "char") return;
    const { abilities, defense, speed, health, gameMode } = system;
    for (const ability of Object.values(abilities)) Object.assign(ability, { mod: 0, total: ability.value });
    for (const value of [defense, speed]) value.total = value.base + abilities.dex.total;
    health.max = health.set = gameMode.specs[gameMode.selected].health;

    const focuses = items.filter((item) => item.type === "focus");
    for (const { system: focus } of focuses) focus.finalValue = focus.initialValue + Number(focus.improved);
    for (const { system: weapon } of items.filter((item) => item.type === "weapon")) {
      const focus = focuses.find(({ name }) => name.toLowerCase() === weapon.useFocus.toLowerCase());
      const toHit = (abilities[weapon.useAbl]?.total ?? 0) + (focus?.system.finalValue ?? 0);
      weapon.atkRollMod = toHit < 0 ? String(toHit) : `+${toHit}`;
      weapon.dmgFormula = simplified(
        `${weapon.damageFormula} + ${abilities[weapon.dmgAbl]?.total ?? 0}`,
      ).replaceAll(" ", "");
    }
  },
};
