import type { Adapter, LiveActor, SystemSetting } from "./adapter.js";
import { ageSystem } from "./age-system.js";
import type { Character } from "./character.js";
import { d35e } from "./d35e.js";
import { dnd5e } from "./dnd5e.js";
import { ose } from "./ose.js";
import { pf1 } from "./pf1.js";
import { pf2e } from "./pf2e.js";
import { swordsWizardry } from "./swords-wizardry.js";

const ADAPTERS: Adapter[] = [dnd5e, pf2e, pf1, d35e, ose, swordsWizardry, ageSystem];

export const adapterFor = (systemId: string): Adapter | undefined =>
  ADAPTERS.find(({ ids }) => ids.includes(systemId));

/** A live, prepared actor as plain data. On a game system with no adapter it has no traits. */
export function readCharacter(
  systemId: string,
  actor: LiveActor,
  setting: SystemSetting = () => undefined,
): Character {
  return { name: actor.name, traits: adapterFor(systemId)?.traitsOf(actor, setting) ?? {} };
}
