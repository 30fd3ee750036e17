// What a game system says of a live actor's strength, speed and load.
import type { Band, RulesetId, Scale } from "../../rules/encumbrance/rulesets.js";
import type { Changes, SystemSetting } from "../game-system.js";
import type { Holder, SystemInventory } from "./reader.js";

export interface Speed {
  /** With no load, and as the sheet shows it now. */
  free: number;
  now: number;
  scale: Scale;
  /** Players keep it up by hand, so it may already allow for their load. */
  isByHand?: boolean;
  /** Where it is stored, how many of that field's units make one, and what else must be set for it to hold. */
  field: { path: string; itemId?: string | undefined; factor?: number; alongWith?: Changes };
}

/** The figures that a game system derives by encumbrance rules of its own. */
interface OwnRules {
  total?: number | undefined;
  /** The system rounds the load to a tenth before it compares. */
  rounds?: boolean;
  /** The limits of each of the kit's rulesets that are this system's. */
  limits?: Partial<Record<RulesetId, (number | undefined)[]>>;
  slowed?: number;
  /** Ready-made, for rules that none of the kit's rulesets describes. */
  bands?: Band[];
  equippedSlots?: number;
}

export interface Carrier {
  /** As a score. */
  strength?: number | undefined;
  size?: string | undefined;
  speed?: Speed | undefined;
  /** It is no character, and the system gives it no limits, so it is loaded as a pack animal. */
  isBeast?: boolean;
  own?: OwnRules | undefined;
}

export type CarrierReader = (actor: Holder, setting: SystemSetting, inventory: SystemInventory) => Carrier;

/** For a game that has only modifiers. */
export const scoreOf = (modifier: number | undefined) =>
  modifier === undefined ? undefined : 10 + 2 * modifier;
