import type { Armour, Career, LiveActor, Saves } from "../game-system.js";
import { attackTraits, type Attack } from "../attacks.js";
import type { Character } from "../character.js";
import { numberAt, textAt, valueAt } from "../paths.js";
import {
  abilities,
  hitPointsLeft,
  ifTrained,
  isHeavyGrade,
  itemsOf,
  levelFrom,
  listOf,
  namesOf,
  reading,
  scoresFrom,
  supplied,
  wordsAt,
} from "../readings.js";
import { plainDice } from "../sheet-dice.js";

export const hitPoints = {
  value: "system.attributes.hp.value",
  max: "system.attributes.hp.effectiveMax",
  temporary: "system.attributes.hp.temp",
  floor: 0,
};

function attacksWith(item: object): Attack[] {
  const activities = listOf(valueAt(item, "system.activities")).filter(
    (activity) =>
      textAt(activity, "type") === "attack" && textAt(activity, "attack.type.classification") !== "spell",
  );
  // Only the first of a range counts: later ones are special cases, such as "with advantage".
  const [melee, ranged] = ["melee", "ranged"].map((range) =>
    activities.find((activity) => textAt(activity, "attack.type.value") === range),
  );
  const thrown = listOf(valueAt(item, "system.properties")).includes("thr");
  const attack = (use: Attack["use"], activity: unknown): Attack => ({
    name: textAt(item, "name") ?? "",
    kind: textAt(item, "system.type.baseItem"),
    use,
    bonus: numberAt(activity, "labels.modifier"),
    damage: plainDice(
      listOf(valueAt(activity, "labels.damage"))
        .map((part) => textAt(part, "formula"))
        .join(" + "),
    ),
  });
  return [attack("melee", melee), thrown ? attack("thrown", ranged ?? melee) : attack("shot", ranged)];
}

export const attacksOf = (actor: LiveActor) => itemsOf(actor, "weapon", "feat").flatMap(attacksWith);

export function traitsOf(actor: LiveActor): Character["traits"] {
  const at = (path: string) => numberAt(actor.system, path);
  const modifier = (key: string) => at(`abilities.${key}.mod`);
  const scores = abilities(modifier);
  const might = reading("athletics", at("skills.ath.total")) ?? scores.strength;
  return supplied({
    ...scores,
    ...attackTraits(attacksOf(actor), {
      melee: scores.strength,
      throwing: might,
      archery: scores.dexterity,
      strikeBonus: modifier("str"),
      shotBonus: modifier("dex"),
    }),
    might,
    agility: reading("acrobatics", at("skills.acr.total")) ?? scores.dexterity,
    fastDraw: reading("initiative", at("attributes.init.total")),
    // A half is Jack of All Trades, which is no training.
    intimidate: ifTrained("intimidation", at("skills.itm.total"), (at("skills.itm.value") ?? 0) >= 1),
    willpower: reading("wisdomSave", savesOf(actor).will),
    defence: reading("armourClass", at("attributes.ac.value")),
    hp: hitPointsLeft(actor, hitPoints),
  });
}

export function savesOf({ system }: LiveActor): Saves {
  const save = (key: string) => numberAt(system, `abilities.${key}.save.value`);
  return { fortitude: save("con"), reflex: save("dex"), will: save("wis") };
}

export const careerOf = (actor: LiveActor): Career => ({
  level: levelFrom(numberAt(actor, "system.details.level"), numberAt(actor, "system.details.cr")),
  classes: namesOf(actor, "class"),
  ancestry: namesOf(actor, "race"),
  languages: wordsAt(actor.system, "traits.languages.value", "traits.languages.custom"),
  scores: scoresFrom((key) => numberAt(actor.system, `abilities.${key}.value`)),
});

export function armourOf({ system }: LiveActor): Armour {
  const suit = valueAt(system, "attributes.ac.equippedArmor.system");
  return {
    heavy: isHeavyGrade(textAt(suit, "type.value")),
    shield: numberAt(system, "attributes.ac.shield") ?? 0,
    noisy: wordsAt(suit, "properties").includes("stealthDisadvantage"),
  };
}
