import type { Speeds } from "../troop.js";

const MODES: [keyof Speeds, RegExp][] = [
  ["fly", /\bfl[yi]|\bglid/i],
  ["swim", /swim|water/i],
  ["other", /burrow|climb|\bwebs?\b/i],
];

/** Speeds from a line such as `9 (fly 24)`, `18/35 (flying)` or `90' (30') / 180' (60') flying`. */
export function speedsIn(line: string, feetEach: number): Speeds {
  const speeds: Speeds = {};
  // A number alone in brackets is the same speed by the round.
  const plain = line.slice(0, 200).replace(/\(\s*\d+\s*['’′]?\s*\)/g, "");
  for (const part of plain.split(/[/,;]|\bor\b|\((?=[^()]*\d)/)) {
    const rate = /\d+/.exec(part)?.[0];
    const mode = MODES.find(([, words]) => words.test(part))?.[0] ?? "walk";
    if (rate) speeds[mode] ??= Number(rate) * feetEach;
  }
  return speeds;
}

/** What is held in a hand, as opposed to claws and teeth. */
export const WIELDED =
  /weapon|sword|scimitar|spear|axe|mace|club\b|dagger|hammer|flail|lance|pole|halberd|staff|trident|whip|wand|two-handed/i;

/** Old-school sheets have no kinds of damage. A weapon's name or tags may say what it is made of. */
export const qualitiesIn = (words: string): string[] => [
  ...(/\bsilver/i.test(words) ? ["silver"] : []),
  ...(/\bmagic|[+]\d/i.test(words) ? ["magic"] : []),
];

export const RELOADED = /crossbow|musket|arquebus/i;
