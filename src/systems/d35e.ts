import type { Adapter, LiveActor } from "./adapter.js";
import { HURLED } from "./attacks.js";
import { numberAt, textAt, valueAt } from "./paths.js";
import { itemsOf, listOf, plus, reading } from "./readings.js";
import {
  thirdEditionAttacks,
  thirdEditionTraits,
  type Action,
  type ThirdEditionSheet,
} from "./third-edition.js";

const hitPoints = {
  value: "system.attributes.hp.value",
  max: "system.attributes.hp.max",
  temporary: "system.attributes.hp.temp",
  floor: -100,
};

function actionsOf(item: object): Action[] {
  const data = valueAt(item, "system");
  const type = textAt(data, "actionType");
  if (type !== "mwak" && type !== "rwak") return [];
  // The bestiary leaves `thrown` unset on javelins.
  const thrown = valueAt(data, "thrown") || HURLED.test(textAt(item, "name") ?? "");
  const multiplier = numberAt(data, "ability.damageMult") ?? 1;
  return [
    {
      item,
      data,
      use: type === "mwak" ? "melee" : thrown ? "thrown" : "shot",
      formulas: listOf(valueAt(data, "damage.parts")).map((part) => textAt(part, "0")),
      // −1 stands for "automatic".
      multiplier: multiplier > 0 ? multiplier : 1,
      penalty: valueAt(data, "proficient") ? 0 : -4,
    },
  ];
}

function sheetOf(actor: LiveActor): ThirdEditionSheet {
  const at = (path: string) => numberAt(actor.system, path);
  return {
    hitPoints,
    size: textAt(actor.system, "traits.actualSize"),
    baseAttack: plus(at("attributes.bab.total"), -Math.abs(at("attributes.energyDrain") ?? 0)),
    agility: reading("tumble", at("skills.tmb.mod")),
    actions: itemsOf(actor, "attack").flatMap(actionsOf),
  };
}

export const d35e: Adapter = {
  ids: ["D35E"],
  family: "d20",
  testDice: "1d20",
  hitPoints,
  traitsOf: (actor) => thirdEditionTraits(actor, sheetOf(actor)),
  attacksOf: (actor) => thirdEditionAttacks(actor, sheetOf(actor)),
};
