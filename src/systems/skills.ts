import { term, type Label } from "../rules/label.js";
import type { LiveActor } from "./adapter.js";
import { adapterFor, readCharacter } from "./index.js";
import { numberAt, textAt, valueAt } from "./paths.js";
import { itemsOf, listOf, plus } from "./readings.js";
import { ABILITIES, abilityNamed, kinOf, SHEET_SKILLS, skillId, type Ability } from "./skill-names.js";

/** What a character rolls when a test names a skill. */
export interface Skill {
  /** What it is on this sheet, which for Haggle may be Persuasion or Charisma. */
  label: Label;
  /** A bonus to the dice or, with `rollsUnder`, the score to roll at or under. */
  amount: number;
  rollsUnder?: true;
  /** Its key on the sheet, for the game system's own roll. */
  key?: string;
}

/** The rest of a sheet that the kit reads. A value is absent when the game system does not supply it. */
export interface Profile {
  /** A monster's is its Hit Dice, or its challenge rating where it has none. */
  level: number | undefined;
  classes: string[];
  /** As the sheet has them, which on some systems is a lower-case key such as `elvish`. */
  languages: string[];
  /** From 3 to 18 or so. pf2e and AGE have only modifiers. */
  scores: Partial<Record<Ability, number>>;
  passivePerception: number | undefined;
}

const firstNumber = (root: unknown, ...paths: string[]) =>
  paths.map((path) => numberAt(root, path)).find((value) => value !== undefined);

function scoresOf(systemId: string, { system }: LiveActor): Profile["scores"] {
  if (adapterFor(systemId)?.family === "age") return {};
  const found = ABILITIES.map((ability) => {
    const key = ability.slice(0, 3);
    const paths = [`scores.${key}.value`, `abilities.${key}.total`, `abilities.${key}.value`];
    return [ability, firstNumber(system, ...paths)] as const;
  });
  // An old-school sheet that nobody has filled in has zeros.
  return Object.fromEntries(found.filter(([, score]) => score));
}

function sheetSkill(systemId: string, actor: LiveActor, id: string): Skill | undefined {
  const key = SHEET_SKILLS[systemId]?.get(id);
  if (!key) return undefined;
  const amount =
    systemId === "pf2e"
      ? numberAt(actor, key === "perception" ? "perception.mod" : `skills.${key}.mod`)
      : numberAt(actor.system, `skills.${key}.${systemId === "dnd5e" ? "total" : "mod"}`);
  return amount === undefined ? undefined : { label: { key: `REFKIT.Skill.${id}` }, amount, key };
}

/** Skills that a sheet names for itself: pf2e's lores, and AGE's focuses. */
function namedSkill(actor: LiveActor, id: string): Skill | undefined {
  for (const [key, statistic] of Object.entries(valueAt(actor, "skills") ?? {})) {
    const [text, amount] = [textAt(statistic, "label"), numberAt(statistic, "mod")];
    if (text && amount !== undefined && skillId(text) === id) return { label: { text }, amount, key };
  }
  const focus = itemsOf(actor, "focus").find((item) => skillId(textAt(item, "name") ?? "") === id);
  const ability = numberAt(actor.system, `abilities.${textAt(focus, "system.useAbl")}.total`);
  const amount = plus(numberAt(focus, "system.finalValue"), ability);
  return amount === undefined ? undefined : { label: { text: textAt(focus, "name")! }, amount };
}

/**
 * A skill by the name that an author gave it, in any game's terms: the sheet's own of that name, else its nearest
 * kin, else the ability behind it. Undefined if the sheet has nothing like it.
 */
export function readSkill(systemId: string, actor: LiveActor, name: string): Skill | undefined {
  const id = skillId(name);
  const kin = kinOf(id);
  for (const candidate of [id, ...(kin?.names ?? [])]) {
    const skill = sheetSkill(systemId, actor, candidate) ?? namedSkill(actor, candidate);
    if (skill) return skill;
  }
  const ability = abilityNamed(id) ?? kin?.ability;
  if (!ability) return undefined;
  if (adapterFor(systemId)?.family === "oldSchool") {
    const score = scoresOf(systemId, actor)[ability];
    return score === undefined ? undefined : { label: term(ability), amount: score, rollsUnder: true };
  }
  const { label, amount } = readCharacter(systemId, actor).traits[ability] ?? {};
  return label && typeof amount === "number" ? { label, amount } : undefined;
}

function levelOf({ system }: LiveActor): number | undefined {
  const hitDice = /^\s*\d+/.exec(textAt(system, "hd") ?? textAt(system, "hp.hd") ?? "")?.[0];
  const paths = ["attributes.hd.total", "details.level.value", "details.level", "level.value", "level", "hd"];
  const levels = [...paths.map((path) => numberAt(system, path)), hitDice ? Number(hitDice) : undefined];
  // A dnd5e monster has a level of 0, for want of classes.
  const known = [...levels, firstNumber(system, "details.cr")].filter((level) => level !== undefined);
  return known.find(Boolean) ?? known[0];
}

const wordsIn = (value: unknown): string[] =>
  (typeof value === "string" ? value.split(/[,;]/) : listOf(value))
    .flatMap((word) => (typeof word === "string" ? [word.trim()] : []))
    .filter(Boolean);

export function readProfile(systemId: string, actor: LiveActor): Profile {
  const at = (...paths: string[]) => paths.flatMap((path) => wordsIn(valueAt(actor.system, path)));
  const perception = readSkill(systemId, actor, "perception");
  return {
    level: levelOf(actor),
    classes: [
      ...itemsOf(actor, "class").flatMap((item) => textAt(item, "name") ?? []),
      ...at("details.class", "class", "profession"),
    ],
    languages: [
      ...new Set([
        ...at("traits.languages.value", "traits.languages.standard", "traits.languages.custom"),
        ...at("details.languages.value", "languages.value", "language"),
      ]),
    ],
    scores: scoresOf(systemId, actor),
    passivePerception:
      numberAt(actor.system, "skills.prc.passive") ??
      (perception?.rollsUnder ? undefined : plus(perception?.amount, 10)),
  };
}
