import { ageSystem } from "./age-system.js";
import { d35e } from "./d35e.js";
import { dnd5e } from "./dnd5e.js";
import { withEncumbrance } from "./encumbrance.js";
import { ose } from "./ose.js";
import { pf1 } from "./pf1.js";
import { pf2e } from "./pf2e.js";
import { Collection } from "./support.js";
import { swordsWizardry } from "./swords-wizardry.js";
import { worldbuilding } from "./worldbuilding.js";

const ALL = [dnd5e, pf2e, pf1, d35e, ose, swordsWizardry, ageSystem, worldbuilding];

/** The game systems that the practice table can stand in for, by id. */
export const SYSTEMS = Object.fromEntries(ALL.map((system) => [system.id, withEncumbrance(system)]));

/** A prepared actor from source data, without the rest of the practice table. */
export function liveActor(systemId, source, settings = {}) {
  const game = SYSTEMS[systemId];
  const { name, type, system, items, effects = [], flags = {} } = structuredClone(game.withDefaults(source));
  const liveItems = items.map(({ _id, name, type, system, effects = [] }, index) => {
    const id = _id ?? String(index);
    return [id, { id, name, type, system, effects }];
  });
  const actor = { name, type, system, items: new Collection(liveItems), effects, flags };
  game.prepare(actor, (key) => ({ ...game.settings, ...settings })[key]);
  return actor;
}
