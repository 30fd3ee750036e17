// The B/X classes, with what downtime needs to know of each.
import type { Ability } from "../abilities.js";

export const CALLINGS = ["magicUser", "elf", "cleric", "fighter", "thief", "dwarf", "halfling"] as const;
export type Calling = (typeof CALLINGS)[number];

export const PRIME_REQUISITES: Record<Calling, Ability[]> = {
  magicUser: ["intelligence"],
  elf: ["intelligence", "strength"],
  cleric: ["wisdom"],
  fighter: ["strength"],
  thief: ["dexterity"],
  dwarf: ["strength"],
  halfling: ["dexterity", "strength"],
};

/** Professions come first, so that an "Elf Thief" is a thief. */
const NAMES: [Calling, RegExp][] = [
  ["magicUser", /magic.?user|wizard|\bmage\b|illusionist|necromancer|^m-?u$/i],
  ["cleric", /cleric|priest|druid/i],
  ["thief", /thief|rogue|assassin/i],
  ["fighter", /fight|warrior|barbarian|paladin|ranger|knight/i],
  ["elf", /\belf\b/i],
  ["dwarf", /dwarf/i],
  ["halfling", /halfling/i],
];

export const callingOf = (className: string): Calling | undefined =>
  NAMES.find(([, pattern]) => pattern.test(className))?.[0];

export const keepsGrimoire = (calling: Calling | undefined): boolean =>
  calling === "magicUser" || calling === "elf";

/** For each character level, a digit for each spell level. */
const MAGIC_USER = "1 2 21 22 221 222 3221 3322 33321 33332 433321 444321 444333 444433".split(" ");
const SLOTS: Partial<Record<Calling, string[]>> = {
  magicUser: MAGIC_USER,
  elf: MAGIC_USER.slice(0, 10),
  cleric: ["", ..."1 2 21 22 2211 22211 33221 33322 44332 44433 55443 55544 65554".split(" ")],
};

/** Slots by spell level, the first level first. */
export function usualSlots(calling: Calling | undefined, level: number): number[] {
  const table = (calling && SLOTS[calling]) ?? [];
  return [...(table[Math.min(level, table.length) - 1] ?? "")].map(Number);
}
