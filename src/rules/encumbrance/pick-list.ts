import type { Kind } from "./goods.js";

const of = (kind: Kind, weights: Record<string, number>) =>
  Object.entries(weights).map(([id, pounds]) => ({ id, kind, pounds }));

/** Swords & Wizardry's weights, for game systems whose items have none. Ammunition comes in twenties. */
export const PICK_LIST = [
  ...of("armour", { shield: 10, leather: 25, ring: 40, chain: 50, plate: 70 }),
  ...of("weapon", {
    battleAxe: 15,
    twoHandedSword: 15,
    club: 10,
    mace: 10,
    spear: 10,
    staff: 10,
    longSword: 10,
  }),
  ...of("weapon", {
    bastardSword: 10,
    warHammer: 10,
    handAxe: 5,
    shortSword: 5,
    javelin: 5,
    bow: 5,
    crossbow: 5,
  }),
  ...of("weapon", { slingStones: 5, dagger: 2, dart: 1, arrows: 1, bolts: 1 }),
  ...of("gem", { gem: 0.1 }),
];
