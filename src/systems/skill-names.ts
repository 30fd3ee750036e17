// What each game system calls its skills, and which of them answer to the names that other games use.
import { ABILITIES, type Ability } from "../rules/abilities.js";

export { ABILITIES, type Ability };

/** Letters only and in lower case, so that `Sense Motive` is `sensemotive`. */
export const skillId = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** From `key:name` pairs to the key of each name. A bare name is its own key. */
const keysByName = (pairs: string) =>
  new Map(pairs.split(/\s+/).map((pair) => [pair.split(":").at(-1)!, pair.split(":")[0]!]));

const THIRD_EDITION = `apr:appraise blf:bluff clm:climb dip:diplomacy dev:disabledevice dis:disguise
  esc:escapeartist han:handleanimal hea:heal int:intimidate kar:knowledgearcana khi:knowledgehistory
  klo:knowledgelocal kna:knowledgenature kre:knowledgereligion rid:ride sen:sensemotive slt:sleightofhand
  spl:spellcraft sur:survival swm:swim`;

/** By system id, then by `skillId`: the skill's key on the sheet. Each name has a string under `REFKIT.Skill`. */
export const SHEET_SKILLS: Record<string, Map<string, string>> = {
  dnd5e: keysByName(`acr:acrobatics ani:animalhandling arc:arcana ath:athletics dec:deception his:history
    ins:insight itm:intimidation inv:investigation med:medicine nat:nature prc:perception prf:performance
    per:persuasion rel:religion slt:sleightofhand ste:stealth sur:survival`),
  pf2e: keysByName(`acrobatics arcana athletics crafting deception diplomacy intimidation medicine nature
    occultism perception performance religion society stealth survival thievery`),
  pf1: keysByName(`${THIRD_EDITION} acr:acrobatics lin:linguistics per:perception ste:stealth`),
  D35E: keysByName(`${THIRD_EDITION} blc:balance gif:gatherinformation hid:hide jmp:jump lis:listen
    mos:movesilently opl:openlock src:search spt:spot tmb:tumble`),
};

/** Skills that stand in for each other, best first, and the ability that stands in where a game has none. */
const KIN: [Ability, string][] = [
  ["charisma", "persuasion diplomacy persuade charm haggle bargaining bribe etiquette seduction convince"],
  ["charisma", "deception bluff deceive fasttalk disguise"],
  ["charisma", "intimidation intimidate threaten"],
  ["charisma", "performance perform"],
  ["wisdom", "insight sensemotive empathy perception"],
  ["wisdom", "perception spot listen notice seeing hearing"],
  ["intelligence", "investigation search searching perception"],
  ["intelligence", "history knowledgehistory society lore historicallore knowledge"],
  ["intelligence", "knowledgelocal gatherinformation society streetwise history"],
  ["intelligence", "arcana knowledgearcana spellcraft occultism arcanelore"],
  ["intelligence", "religion knowledgereligion religiouslore"],
  ["intelligence", "nature knowledgenature naturallore"],
  ["wisdom", "medicine heal healing"],
  ["wisdom", "survival tracking"],
  ["wisdom", "animalhandling handleanimal ride nature"],
  ["dexterity", "stealth movesilently hide sneak"],
  ["dexterity", "acrobatics tumble balance escapeartist"],
  ["dexterity", "sleightofhand thievery legerdemain disabledevice openlock"],
  ["strength", "athletics climb swim jump climbing"],
];

/** A name that heads a group belongs to that one, though it also stands in at the end of others. */
export function kinOf(id: string): { ability: Ability; names: string[] } | undefined {
  const groups = KIN.map(([ability, names]) => ({ ability, names: names.split(" ") }));
  return groups.find(({ names }) => names[0] === id) ?? groups.find(({ names }) => names.includes(id));
}

/** `Charisma` or `CHA`. */
export const abilityNamed = (id: string): Ability | undefined =>
  ABILITIES.find((ability) => ability === id || ability.slice(0, 3) === id);
