// What one attack is worth on average, worked out exactly from the dice, so that a unit need roll nothing.
import * as v from "valibot";
import { checked, shortText, wholeNumber } from "../checked.js";
import { add, type Distribution } from "../dice/distribution.js";
import type { Formula } from "../dice/formula.js";
import { distributionOf, plainFormula, spanOf } from "../dice/odds.js";
import { clamp } from "../numbers.js";
import { Refusal } from "../refusal.js";

/** The d20 SRD's second roll; 5e's extra dice; Pathfinder 2's margin of ten; or no criticals at all. */
export const CRITICALS = ["confirmed", "extraDice", "margin", "none"] as const;
export type Criticals = (typeof CRITICALS)[number];

const WIDEST_DAMAGE = 500;

const attackSchema = v.object({
  attack: wholeNumber(-1000, 1000),
  damage: v.union([shortText(), v.pipe(wholeNumber(0, 1e6), v.transform(String))]),
  threat: v.optional(wholeNumber(2, 20), 20),
  multiplier: v.optional(wholeNumber(1, 6), 2),
  criticals: v.optional(v.picklist(CRITICALS), "confirmed"),
});
const defenderSchema = v.object({
  ac: wholeNumber(-1000, 1000),
  hp: wholeNumber(1, 10_000),
  dr: v.optional(wholeNumber(0, 1000), 0),
  /** Half of what gets past the damage reduction. */
  resists: v.optional(v.boolean(), false),
});
type Attack = v.InferOutput<typeof attackSchema>;
type Defender = v.InferOutput<typeof defenderSchema>;

export interface Damage {
  /** The mean damage of one attack, which is what a hero takes. */
  raw: number;
  /** The same less overkill, which is what a unit takes: an ogre's blow kills one kobold, not four. */
  effective: number;
}

/** A formula that can be a soldier's damage, or a refusal. */
export function damageDice(text: string): Formula {
  const formula = plainFormula(text);
  if (spanOf(formula) > WIDEST_DAMAGE) throw new Refusal("war.wideDamage", { limit: WIDEST_DAMAGE });
  return formula;
}

function chancesOf({ attack, threat, criticals }: Attack, ac: number): { plain: number; critical: number } {
  const needed = ac - attack;
  const hit = (21 - clamp(needed, 2, 20)) / 20;
  if (criticals !== "margin") {
    const threatened = Math.min(hit, (21 - threat) / 20);
    const critical = { confirmed: threatened * hit, extraDice: threatened, none: 0 }[criticals];
    return { plain: hit - critical, critical };
  }
  const chances = { plain: 0, critical: 0 };
  for (let face = 1; face <= 20; face++) {
    const degree = clamp(Math.floor((face - needed) / 10), -1, 1) - Number(face <= needed - 10);
    const shifted = degree + Number(face === 20) - Number(face === 1);
    if (shifted >= 0) chances[shifted ? "critical" : "plain"] += 1 / 20;
  }
  return chances;
}

/** For input that is known to be sound. */
export function meanDamage(attack: Attack, { ac, hp, dr, resists }: Defender): Damage {
  const formula = damageDice(attack.damage);
  const once = distributionOf(formula);
  // `takes[n]` is the chance that one attack takes n hit points, counting all of them as the most.
  const takes = new Map<number, number>();
  let raw = 0;
  const count = ({ low, chances }: Distribution, weight: number, totalOf = (total: number) => total) =>
    chances.forEach((chance, i) => {
      const through = Math.max(0, Math.max(1, totalOf(low + i)) - dr);
      const dealt = resists ? Math.floor(through / 2) : through;
      const taken = Math.min(hp, dealt);
      raw += weight * chance * dealt;
      if (taken) takes.set(taken, (takes.get(taken) ?? 0) + weight * chance);
    });

  const { plain, critical } = chancesOf(attack, ac);
  count(once, plain);
  if (attack.criticals === "margin") count(once, critical, (total) => total * attack.multiplier);
  else {
    let repeated = once;
    for (let n = 1; n < attack.multiplier; n++) repeated = add(repeated, once);
    const spare = attack.criticals === "extraDice" ? formula.constant * (attack.multiplier - 1) : 0;
    count(repeated, critical, (total) => total - spare);
  }
  if (raw === 0) return { raw, effective: 0 };

  const wounds = [...takes];
  const hurts = wounds.reduce((total, [, chance]) => total + chance, 0);
  const attacksToFell = new Float64Array(hp + 1);
  for (let left = 1; left <= hp; left++) {
    let after = 1;
    for (const [taken, chance] of wounds) if (taken < left) after += chance * attacksToFell[left - taken]!;
    attacksToFell[left] = after / hurts;
  }
  return { raw, effective: hp / attacksToFell[hp]! };
}

/** The mean damage of one soldier's attack, against a hero (`raw`) and against a unit (`effective`). */
export const attackDamage = (
  attack: v.InferInput<typeof attackSchema>,
  defender: v.InferInput<typeof defenderSchema>,
): Damage => meanDamage(checked(attackSchema, attack), checked(defenderSchema, defender));
