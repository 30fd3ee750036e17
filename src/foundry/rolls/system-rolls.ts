// The game systems' own skill rolls, in which a character's features and effects count.
import * as v from "valibot";
import { wholeNumber } from "../../rules/checked.js";
import type { Edge } from "../../rules/dice/test.js";
import { numberAt, valueAt } from "../../systems/paths.js";
import { listOf } from "../../systems/readings.js";
import { system } from "../system.js";

export const systemRollSchema = v.object({
  die: wholeNumber(1, 20),
  dropped: v.optional(wholeNumber(1, 20)),
  total: wholeNumber(-200, 200),
});

export const hasSystemRoll = (): boolean => system().rolls !== undefined;

/** Posts nothing. Undefined if the system, or some module, called the roll off. */
export async function systemRoll(actor: Actor.Implementation, key: string, edge: Edge) {
  const roll = await system().rolls?.skill(actor, key, edge);
  if (!roll) return undefined;
  const other = listOf(valueAt(roll, "dice.0.results")).find((result) => valueAt(result, "discarded"));
  const numbers = v.parse(systemRollSchema, {
    die: numberAt(roll, "dice.0.total"),
    dropped: numberAt(other, "result"),
    total: numberAt(roll, "total"),
  });
  return { roll: roll as Roll, numbers };
}
