import type { Adapter, LiveActor, SystemSetting } from "./adapter.js";
import type { Character } from "./character.js";
import { dnd5e } from "./dnd5e.js";
import { ose } from "./ose.js";

const ADAPTERS: Adapter[] = [dnd5e, ose];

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
