import type { Spells } from "../game-system.js";
import { numberAt, textAt, valueAt } from "../paths.js";
import { listOf } from "../readings.js";

/** The system puts a copy of a spell on the sheet for each wand or feature that casts it. */
const LENT_BY = "flags.dnd5e.cachedFor";
const LENDERS_EFFECT = "dnd5espellchange";

export const spells: Spells = {
  level: "system.level",
  // An NPC's own spells are lent by its Spellcasting feature.
  takesNoPage: (spell) => Boolean(textAt(spell, LENT_BY)) && textAt(spell, "parent.type") === "character",
  slots: ({ system }, level) => numberAt(system, `spells.spell${level}.max`),
  // With no source, the system files it under the learner's class.
  adoption: (_, spell) => ({
    effects: listOf(valueAt(spell, "effects")).filter((effect) => textAt(effect, "_id") !== LENDERS_EFFECT),
    "system.method": "spell",
    "system.prepared": 0,
    "system.sourceItem": "",
    ...(textAt(spell, LENT_BY) && { [LENT_BY]: null }),
  }),
};
