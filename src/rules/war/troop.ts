import * as v from "valibot";
import { shortText, wholeNumber } from "../checked.js";
import { distributionOf } from "../dice/odds.js";
import { CRITICALS, damageDice, meanDamage, type Criticals, type Damage } from "./damage.js";

export const idSchema = wholeNumber(0, 1e9);
export const nameSchema = v.pipe(shortText(60), v.trim(), v.nonEmpty());
export const halves = (least: number, most: number) =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most), v.multipleOf(0.5));

/** Kinds of damage in the GM's own words, such as `slashing, silver`. */
const kinds = v.optional(shortText(200), "");
const flag = v.optional(v.boolean(), false);
const several = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(v.array(item), v.minLength(1), v.maxLength(8));

const routineSchema = v.object({
  name: shortText(60),
  /** One for each attack of a full attack. */
  bonuses: several(wholeNumber(-50, 100)),
  /** In the same order. The last serves for any further attacks. */
  damages: several(shortText(60)),
  threat: v.optional(wholeNumber(2, 20), 20),
  multiplier: v.optional(wholeNumber(1, 6), 2),
  kinds,
});
export type Routine = v.InferOutput<typeof routineSchema>;

const rangedSchema = v.object({
  ...routineSchema.entries,
  increment: wholeNumber(5, 1000),
  thrown: flag,
  reload: flag,
});

const areaSchema = v.object({
  name: shortText(60),
  damage: shortText(60),
  squares: wholeNumber(1, 1000),
  range: wholeNumber(5, 2000),
  difficulty: wholeNumber(0, 60),
  /** It comes back at a round's end on a d6 of this or more, so 7 is never. */
  recharge: wholeNumber(1, 7),
  kinds,
});

export const troopSchema = v.object({
  name: nameSchema,
  /** The actor from which its soldiers' tokens are made. */
  actor: v.optional(shortText(), ""),
  quality: v.optional(halves(-5, 10), 1.5),
  hp: wholeNumber(1, 2000),
  ac: wholeNumber(-20, 100),
  initiative: v.optional(wholeNumber(-20, 40), 0),
  speed: v.optional(wholeNumber(0, 300), 30),
  /** The side of one soldier's square, in feet. */
  space: v.optional(wholeNumber(1, 50), 5),
  save: v.optional(wholeNumber(-20, 60), 0),
  melee: routineSchema,
  ranged: v.optional(v.nullable(rangedSchema), null),
  area: v.optional(v.nullable(areaSchema), null),
  dr: v.optional(wholeNumber(0, 100), 0),
  regeneration: v.optional(wholeNumber(0, 100), 0),
  /** What gets past both of those. */
  bypass: kinds,
  resists: kinds,
  immune: kinds,
  fear: flag,
  mindless: flag,
  flight: flag,
  reach: flag,
  mounted: flag,
  /** A feat or a knack that every soldier has, and what it adds to hit. */
  feat: v.optional(shortText(60), ""),
  featBonus: v.optional(wholeNumber(-20, 20), 0),
});
export type Troop = v.InferOutput<typeof troopSchema>;
export type TroopInput = v.InferInput<typeof troopSchema>;

/** Refuses damage that has no exact mean. */
export function requireDice({ melee, ranged, area }: Troop): void {
  for (const text of [...melee.damages, ...(ranged?.damages ?? []), ...(area ? [area.damage] : [])])
    damageDice(text);
}

const wordsIn = (list: string) => list.split(/[,;/]/).map((word) => word.trim().toLowerCase());

export const sharesKind = (a: string, b: string): boolean =>
  a !== "" && b !== "" && wordsIn(a).some((word) => word && wordsIn(b).includes(word));

/** Whoever is struck. A hero has only an armour class. */
export type Armour = Pick<Troop, "hp" | "dr" | "bypass" | "resists" | "immune">;
export const UNARMOURED: Armour = { hp: 1, dr: 0, bypass: "", resists: "", immune: "" };

const NOTHING: Damage = { raw: 0, effective: 0 };

// A troop type is replaced when it is edited, never changed, so what is worked out for a pair of them holds.
const worked = new WeakMap<Routine, WeakMap<Armour, Map<number, Damage>>>();

/** One soldier's attacks, from the first given up to but not including the second, against an AC less all bonuses to hit. */
export function routineDamage(
  routine: Routine,
  attacks: readonly [number, number],
  defender: Armour,
  ac: number,
  criticals: Criticals,
): Damage {
  let byDefender = worked.get(routine);
  if (!byDefender) worked.set(routine, (byDefender = new WeakMap()));
  let known = byDefender.get(defender);
  if (!known) byDefender.set(defender, (known = new Map()));
  const key = ac * 1000 + attacks[0] * 100 + Math.min(attacks[1], 9) * 10 + CRITICALS.indexOf(criticals);
  let found = known.get(key);
  if (!found) known.set(key, (found = workOut(routine, attacks, defender, ac, criticals)));
  return found;
}

function workOut(
  routine: Routine,
  [first, end]: readonly [number, number],
  defender: Armour,
  ac: number,
  criticals: Criticals,
): Damage {
  const { bonuses, damages, threat, multiplier, kinds } = routine;
  const dr = sharesKind(kinds, defender.bypass) ? 0 : defender.dr;
  const struck = { ac, hp: defender.hp, dr, resists: sharesKind(kinds, defender.resists) };
  return (sharesKind(kinds, defender.immune) ? [] : bonuses.slice(first, end)).reduce((sum, attack, i) => {
    const damage = damages[first + i] ?? damages.at(-1)!;
    const one = meanDamage({ attack, damage, threat, multiplier, criticals }, struck);
    return { raw: sum.raw + one.raw, effective: sum.effective + one.effective };
  }, NOTHING);
}

export interface Blast {
  damage: string;
  difficulty: number;
  kinds: string;
  /** Whether a save stops all of it, and not only half. */
  negates?: boolean | undefined;
}

/** What each soldier in an area takes, with the expected share of them saving. */
export function blastDamage(blast: Blast, defender: Armour, save: number): Damage {
  if (sharesKind(blast.kinds, defender.immune)) return NOTHING;
  const saves = Math.min(20, Math.max(0, 21 - blast.difficulty + save)) / 20;
  const divisor = sharesKind(blast.kinds, defender.resists) ? 2 : 1;
  const { low, chances } = distributionOf(damageDice(blast.damage));
  const meanUpTo = (most: number) =>
    chances.reduce((mean, chance, i) => {
      const full = Math.floor(Math.max(0, low + i) / divisor);
      const saved = blast.negates ? 0 : Math.floor(full / 2);
      return mean + chance * ((1 - saves) * Math.min(most, full) + saves * Math.min(most, saved));
    }, 0);
  return { raw: meanUpTo(Infinity), effective: meanUpTo(defender.hp) };
}
