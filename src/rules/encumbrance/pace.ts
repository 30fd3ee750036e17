import { tidy } from "./goods.js";
import type { Scale } from "./rulesets.js";

/** One speed, as distances. */
export interface Pace {
  /** Feet a round. */
  combat: number;
  /** Feet a ten-minute turn. */
  exploration: number;
  /** Miles a day. */
  travel: number;
  /** Only where the ruleset gives them: feet a turn, and miles a day. */
  running?: number;
  forced?: number;
}

const FEET_A_ROUND: Record<Scale, number> = { move: 10 / 3, turn: 1 / 3, round: 1 };

export const rescaled = (speed: number, from: Scale, to: Scale): number =>
  tidy((speed * FEET_A_ROUND[from]) / FEET_A_ROUND[to]);

export function paceOf(speed: number, scale: Scale): Pace {
  const combat = rescaled(speed, scale, "round");
  if (scale === "move")
    return { combat, exploration: speed * 20, running: speed * 40, travel: speed, forced: speed * 2 };
  if (scale === "turn") return { combat, exploration: speed, travel: speed / 5 };
  return { combat, exploration: speed * 100, travel: tidy(speed * 0.8) };
}
