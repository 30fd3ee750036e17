// The few kinds of character that these rules tell apart, whatever a game calls its classes.

export const CALLINGS = [
  "thief",
  "assassin",
  "fighter",
  "berserker",
  "magicUser",
  "cleric",
  "other",
] as const;
export type Calling = (typeof CALLINGS)[number];

const NAMES: [Calling, RegExp][] = [
  ["thief", /thief|rogue|burglar/i],
  ["assassin", /assassin/i],
  ["fighter", /fight|warrior/i],
  ["berserker", /barbarian|berserk/i],
  ["magicUser", /magic|\bmage\b|wizard|sorcere|warlock|witch|illusionist|\bm-?u\b/i],
  ["cleric", /cleric|priest|druid/i],
];

/** A character of several classes has each one's calling. */
export const callingsOf = (classes: readonly string[]): Calling[] =>
  NAMES.flatMap(([calling, pattern]) => (classes.some((name) => pattern.test(name)) ? [calling] : []));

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
