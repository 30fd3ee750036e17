import type { Adapter, LiveActor, SystemSetting } from "./adapter.js";
import { HURLED, type Attack } from "./attacks.js";
import { countedUp, oldSchoolTraits, type OldSchoolSheet } from "./old-school.js";
import { numberAt, textAt, valueAt } from "./paths.js";
import { itemsOf, plus } from "./readings.js";
import { plainDice } from "./sheet-dice.js";

const ON_SHEET: Record<string, string> = { str: "toHit", dex: "missileToHit", con: "hp" };

/** `4+1` means `4d8+1`, and `1/2` a d4. */
const hitDiceOf = (text: string) =>
  text
    .trim()
    .replace(/^1\/2/, "1d4")
    .replace(/^\d+(?![\dd])/, "$&d8");

function sheetOf(actor: LiveActor, setting: SystemSetting): OldSchoolSheet {
  const at = (path: string) => numberAt(actor.system, path);
  const typed = (key: string) => at(`modifiers.${key}.value`);
  // `abilities.*.mod` follows the d20 formula, which is not this game's. Its own adjustments are ±1.
  const modifier = (key: string) => {
    const score = at(`abilities.${key}.value`) ?? 10;
    return typed(ON_SHEET[key] ?? key) ?? Number(score >= 13) - Number(score <= 8);
  };
  const ascending = setting("useAscendingAC") === true;
  const attackBonus = countedUp(ascending, at("tHAACB"), at("tHAC0"));

  const attacks = itemsOf(actor, "weapon").map((item): Attack => {
    const name = textAt(item, "name") ?? "";
    const missile = valueAt(item, "system.missile");
    return {
      name,
      use: !missile ? "melee" : HURLED.test(name) ? "thrown" : "shot",
      bonus: plus(
        attackBonus,
        typed("toHit"),
        missile ? typed("missileToHit") : 0,
        numberAt(item, "system.modifier"),
      ),
      damage: plainDice(textAt(item, "system.damageFormula"), typed("damage")),
    };
  });

  return {
    modifier: actor.type === "character" ? modifier : undefined,
    hitDice: hitDiceOf(textAt(actor.system, "hd") ?? String(at("hd") ?? "")),
    hp: { value: at("hp.value"), max: at("hp.max") },
    ascendingAc: countedUp(ascending, at("aac.value"), at("ac.value")),
    attackBonus,
    adjustments: { melee: typed("toHit"), damage: typed("damage"), missile: typed("missileToHit") },
    attacks,
  };
}

export const swordsWizardry: Adapter = {
  ids: ["swords-wizardry"],
  family: "oldSchool",
  testDice: "1d20",
  hitPoints: { value: "system.hp.value", max: "system.hp.max", floor: -Infinity },
  traitsOf: (actor, setting) => oldSchoolTraits(sheetOf(actor, setting)),
  attacksOf: (actor, setting) => sheetOf(actor, setting).attacks,
};
