import type { Attack } from "./attacks.js";
import type { Character } from "./character.js";

/** An actor as the game system prepared it, derived values and all. Adapters reach into it with `paths.ts`. */
export interface LiveActor {
  name: string;
  type: string;
  system: object;
  items: Iterable<object>;
}

/** One of the game system's own world settings, or undefined if it has none of that name. */
export type SystemSetting = (key: string) => unknown;

/** Paths from the actor, such as `system.attributes.hp.value`. Damage comes off `temporary` first. */
export interface HitPoints {
  value: string;
  max?: string;
  temporary?: string;
  /** The lowest that the system lets hit points go. */
  floor: number;
}

export interface Adapter {
  /** The ids under which the game system is published. */
  ids: readonly string[];
  family: "d20" | "oldSchool" | "age";
  /** The world's test dice until the GM chooses others. */
  testDice: string;
  hitPoints: HitPoints;
  /** Never throws: an actor of a type without such values, such as a vehicle, just has fewer traits. */
  traitsOf(actor: LiveActor, setting: SystemSetting): Character["traits"];
  /** Every way of using each of its weapons. One with no `bonus` is a way that the weapon lacks. */
  attacksOf(actor: LiveActor, setting: SystemSetting): Attack[];
}
