import * as v from "valibot";
import { checked, wholeNumber } from "../checked.js";
import { add, chanceToMeet, negate, shift, type Distribution } from "../dice/distribution.js";
import { range } from "../numbers.js";
import { dice, value } from "./advice-input.js";
import { solveZeroSum } from "./zero-sum.js";

export const JUST_HIT = -4;

export interface GunfightAdvice {
  /** `mix[bid]` is how often to make that bid. */
  mix: number[];
  /** P(I hit) − P(I am hit), when both play their best. */
  value: number;
}

export interface Fighter {
  /** The totals that they roll, before any bid. */
  draw: Distribution;
  aim: Distribution;
  defence: number;
  /** The chance that one hit fells them. */
  drop: number;
}

export function planGunfight(me: Fighter, foe: Fighter, maxBid: number): GunfightAdvice {
  const lead = chanceToMeet(add(me.draw, negate(foe.draw)));
  const [myAim, foeAim] = [chanceToMeet(me.aim), chanceToMeet(foe.aim)];
  const payoff = (mine: number, theirs: number) => {
    const iHit = (penalty = 0) => myAim(foe.defence + mine - penalty);
    const foeHits = (penalty = 0) => foeAim(me.defence + theirs - penalty);
    const faster = lead(theirs - mine + 1);
    const slower = 1 - lead(theirs - mine);
    const iHitSecond = (1 - foeHits()) * iHit() + foeHits() * (1 - me.drop) * iHit(JUST_HIT);
    const foeHitsSecond = (1 - iHit()) * foeHits() + iHit() * (1 - foe.drop) * foeHits(JUST_HIT);
    return (1 - slower) * iHit() + slower * iHitSecond - (1 - faster) * foeHits() - faster * foeHitsSecond;
  };
  const bids = range(0, maxBid);
  return solveZeroSum(bids.map((mine) => bids.map((theirs) => payoff(mine, theirs))));
}

const fighter = v.object({
  draw: value,
  aim: value,
  defence: value,
  drop: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
});
const question = v.object({
  test: dice,
  maxBid: v.optional(wholeNumber(0, 100), 10),
  me: fighter,
  foe: fighter,
});

/** The mix of bids that no foe can exploit. */
export function adviseGunfight(input: v.InferInput<typeof question>): GunfightAdvice {
  const { test, maxBid, me, foe } = checked(question, input);
  const rolling = (f: typeof me): Fighter => ({ ...f, draw: shift(test, f.draw), aim: shift(test, f.aim) });
  return planGunfight(rolling(me), rolling(foe), maxBid);
}
