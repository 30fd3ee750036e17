import type { SheetEdges } from "../rules/dice/test.js";
import type { Label } from "../rules/label.js";

/**
 * The values that the kit asks of a character, whatever the game system, and what stands in for each until
 * somebody supplies it. A number is a bonus to the dice, apart from `defence` and `hp`.
 */
export const TRAITS = {
  agility: 0,
  might: 0,
  throwing: 0,
  spear: 0,
  archery: 0,
  melee: 0,
  fastDraw: 0,
  intimidate: null,
  willpower: 0,
  defence: 10,
  hp: 6,
  strength: 0,
  dexterity: 0,
  constitution: 0,
  intelligence: 0,
  wisdom: 0,
  charisma: 0,
  strengthDie: "1d6",
  rangedDamage: "1d6",
  thrownDamage: "1d6",
  meleeDamage: "1d6",
} as const;

export type Trait = keyof typeof TRAITS;

export const isTrait = (name: string): name is Trait => Object.hasOwn(TRAITS, name);

export const isDiceTrait = (trait: Trait): boolean => typeof TRAITS[trait] === "string";

/** A value and its name on the sheet, such as Acrobatics 3 or Longbow "1d8 + 2". Null is "has no such skill". */
export interface Reading {
  label: Label;
  amount: number | string | null;
  edges?: SheetEdges;
}

/** An actor as plain data. A trait is absent when the game system does not supply it. */
export interface Character {
  name: string;
  traits: Partial<Record<Trait, Reading>>;
}
