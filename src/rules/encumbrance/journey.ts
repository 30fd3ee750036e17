import { tidy } from "./goods.js";
import type { Pace } from "./pace.js";

/** Underground a journey is so many feet, in turns. Overland it is so many miles, in days. */
export const WAYS = ["turns", "days", "forced"] as const;
export type Way = (typeof WAYS)[number];

export const LONGEST_JOURNEY = 100_000;
export const FEET_A_MILE = 5280;
export const CHECK_DIE = "1d6";

const TURN_SECONDS = 600;
/** The part of a day that is spent on the road. */
const MARCHING = { days: 1 / 3, forced: 2 / 3 };
const TURNS = { torch: 6, oil: 24, check: 2 };

/** In feet, with the round figures that the kit shows for metres and kilometres. */
const FEET_IN: [RegExp, number][] = [
  [/^(ft|feet|foot|['’′])$/, 1],
  [/^(yds?|yards?)$/, 3],
  [/^(m|met(re|er)s?)$/, 1 / 0.3],
  [/^(km|kilomet(re|er)s?)$/, FEET_A_MILE / 1.6],
  [/^(mi|miles?)$/, FEET_A_MILE],
];

/** Parts `2 miles` into its figure and, where it names a unit, the feet in one of those. */
export function splitDistance(typed: string): { figure: string; feetEach?: number } {
  const [, figure = "", unit = ""] = /^(.*?) *([a-z'’′]+)\.?$/i.exec(typed.trim().slice(0, 60)) ?? [];
  const known = figure && FEET_IN.find(([pattern]) => pattern.test(unit.toLowerCase()));
  return known ? { figure, feetEach: known[1] } : { figure: typed };
}

export const stepSeconds = (way: Way, daySeconds: number): number =>
  way === "turns" ? TURN_SECONDS : daySeconds;

/** How long so many strides take. A part of a turn is a turn, and a part of a day's march takes only its hours. */
export function secondsFor(way: Way, strides: number, daySeconds: number): number {
  if (way === "turns") return Math.ceil(tidy(strides)) * TURN_SECONDS;
  const days = Math.floor(tidy(strides));
  const minutes = Math.round(((strides - days) * MARCHING[way] * daySeconds) / 60);
  return days * daySeconds + Math.max(0, minutes) * 60;
}

/** How far one turn or day goes. `travel` is a percentage change of the day's march, as from the weather. */
export function strideOf(way: Way, pace: Pace, travel = 0): number {
  if (way === "turns") return pace.exploration;
  return tidy(
    (way === "forced" ? (pace.forced ?? pace.travel) : pace.travel) * Math.max(0, 1 + travel / 100),
  );
}

/** Wandering monsters are checked for every second turn, or once a day. */
export const checksIn = (way: Way, steps: number): number =>
  way === "turns" ? Math.floor(steps / TURNS.check) : steps;

export interface Needs {
  steps: number;
  seconds: number;
  checks: number;
  /** For one light. Overland the party goes by day. */
  torches: number;
  oil: number;
  rations: number;
}

export interface Leg {
  way: Way;
  distance: number;
  stride: number;
  mouths: number;
  /** Steps already taken, which decide on which turn a check falls. */
  taken?: number;
  daySeconds?: number;
}

/** Undefined for a party that cannot move. */
export function needsOf({
  way,
  distance,
  stride,
  mouths,
  taken = 0,
  daySeconds = 86_400,
}: Leg): Needs | undefined {
  if (stride <= 0) return undefined;
  const steps = Math.ceil(tidy(distance / stride));
  const seconds = secondsFor(way, distance / stride, daySeconds);
  const dark = way === "turns" ? steps : 0;
  return {
    steps,
    seconds,
    checks: checksIn(way, taken + steps) - checksIn(way, taken),
    torches: Math.ceil(dark / TURNS.torch),
    oil: Math.ceil(dark / TURNS.oil),
    rations: (way === "turns" ? Math.floor(seconds / daySeconds) : Math.round(distance / stride)) * mouths,
  };
}

/** What burns out as this many turns end. */
export const lightsOutAt = (way: Way, steps: number): ("torch" | "oil")[] =>
  way === "turns" ? (["torch", "oil"] as const).filter((light) => steps % TURNS[light] === 0) : [];
