import type { Calling } from "../callings.js";

export const isDemihuman = (words: readonly string[]): boolean =>
  words.some((word) => /\b(elf|elven|dwar[fv]\w*|halfling|hobbit|gnome)\b/i.test(word));

/** What these rules need to know of a character. */
export interface Build {
  callings: readonly Calling[];
  /** Or Hit Dice. */
  level: number;
  demihuman: boolean;
  /** In anything heavier than leather. */
  heavyArmour: boolean;
}

export const follows = ({ callings }: Pick<Build, "callings">, ...any: Calling[]): boolean =>
  any.some((calling) => callings.includes(calling));
