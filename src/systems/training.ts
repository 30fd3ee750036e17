import type { LiveActor } from "./adapter.js";
import { numberAt, textAt, valueAt } from "./paths.js";
import { itemsOf } from "./readings.js";
import { skillId } from "./skill-names.js";
import { readSkill } from "./skills.js";

/** Where each system says that a skill was learned: dnd5e's proficiency, and the ranks of the others. */
const RANKS = ["system.skills.%.value", "system.skills.%.rank", "system.skills.%.points", "skills.%.rank"];

/** Whether a character has learned a skill, as opposed to being allowed to try it. */
export function isTrained(systemId: string, actor: LiveActor, name: string): boolean {
  const key = readSkill(systemId, actor, name)?.key;
  // pf2e's `value` is the whole bonus, so only its rank tells.
  const paths = valueAt(actor, `skills.${key}.rank`) === undefined ? RANKS : RANKS.slice(-1);
  if (key) return paths.some((path) => (numberAt(actor, path.replace("%", key)) ?? 0) >= 1);
  return itemsOf(actor, "focus").some((focus) => skillId(textAt(focus, "name") ?? "") === skillId(name));
}
