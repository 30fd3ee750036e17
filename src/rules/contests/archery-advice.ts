import * as v from "valibot";
import { checked, wholeNumber } from "../checked.js";
import { chanceToMeet, highOf, shift, type Distribution } from "../dice/distribution.js";
import { dice, TIE, value } from "./advice-input.js";
import { LARGEST_VALUE } from "./limits.js";

export interface ArcheryAdvice {
  ticks: number;
  /** The ticks that the rest of the course can be expected to take. */
  expected: number;
}

/** What the ticks spent do to the shot, after an unbroken run of `streak` one-tick shots. */
export const aimBonus = (ticks: number, streak: number): number => (ticks === 1 ? -1 - streak : ticks - 2);

/** Works back from the last target. `shot` is the total of a two-tick shot. */
export function planArchery(shot: Distribution, targets: readonly number[], streak: number): ArcheryAdvice {
  const chance = chanceToMeet(shot);
  // After a run this long no hurried shot can hit anything, so longer runs need no place in the table.
  const hopeless = Math.max(0, highOf(shot) - Math.min(...targets));
  const start = Math.min(streak, hopeless);
  let later = new Float64Array(hopeless + 1);
  let ticks = 2;

  for (const target of targets.toReversed()) {
    const hit = (spent: number, run: number) => chance(target - aimBonus(spent, run));
    const quickest = Math.max(2, target - highOf(shot) + 2);
    const surest = Math.max(2, target - shot.low + 2);
    const expected = new Float64Array(hopeless + 1);
    // A careful miss leads back to a run of 0, so its worth is found by repeating from the cost of a sure hit.
    expected[0] = surest + later[0]!;
    for (let before = Infinity; before - expected[0] > TIE / 100;) {
      before = expected[0];
      let careful = { ticks: surest, cost: Infinity };
      for (let spent = quickest; spent <= surest; spent++) {
        const cost = spent + before + hit(spent, 0) * (later[0]! - before);
        if (cost < careful.cost - TIE) careful = { ticks: spent, cost };
      }
      for (let run = hopeless; run >= 0; run--) {
        const p = hit(1, run);
        const hurried: number = p > 0 ? 1 + p * later[run + 1]! + (1 - p) * expected[run + 1]! : Infinity;
        expected[run] = Math.min(hurried, careful.cost);
        if (run === start) ticks = hurried < careful.cost - TIE ? 1 : careful.ticks;
      }
    }
    later = expected;
  }
  return { ticks, expected: later[start]! };
}

const question = v.object({
  test: dice,
  skill: value,
  targets: v.pipe(v.array(value), v.minLength(1), v.maxLength(100)),
  streak: v.optional(wholeNumber(0, LARGEST_VALUE), 0),
});

/** The ticks to spend on the next shot, for the fewest expected over the targets still to hit. */
export function adviseArchery(input: v.InferInput<typeof question>): ArcheryAdvice {
  const { test, skill, targets, streak } = checked(question, input);
  return planArchery(shift(test, skill), targets, streak);
}
