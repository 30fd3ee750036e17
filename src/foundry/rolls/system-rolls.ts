// The game systems' own skill rolls, in which a character's features and effects count.
import * as v from "valibot";
import { wholeNumber } from "../../rules/checked.js";
import type { Edge } from "../../rules/dice/test.js";
import { numberAt, valueAt } from "../../systems/paths.js";
import { listOf } from "../../systems/readings.js";

export const systemRollSchema = v.object({
  die: wholeNumber(1, 20),
  dropped: v.optional(wholeNumber(1, 20)),
  total: wholeNumber(-200, 200),
});

type Call = (actor: Actor.Implementation, key: string, edge: Edge) => Promise<unknown>;

function call(owner: unknown, method: string, ...args: unknown[]): Promise<unknown> {
  return Reflect.apply(valueAt(owner, method) as () => Promise<unknown>, owner, args) as Promise<unknown>;
}

const CALLS: Record<string, Call> = {
  // `Actor5e#rollSkill`. An `advantage` of false would cancel one that the character has.
  dnd5e: async (actor, skill, edge) => {
    const config = { skill, ...(edge !== "none" && { [edge]: true }) };
    return listOf(await call(actor, "rollSkill", config, { configure: false }, { create: false }))[0];
  },
  // `Statistic#roll`.
  pf2e: (actor, key, edge) =>
    call(valueAt(actor, key === "perception" ? key : `skills.${key}`), "roll", {
      skipDialog: true,
      createMessage: false,
      ...(edge !== "none" && { rollTwice: edge === "advantage" ? "keep-higher" : "keep-lower" }),
    }),
};

export const hasSystemRoll = (): boolean => game.system.id in CALLS;

/** Posts nothing. Undefined if the system, or some module, called the roll off. */
export async function systemRoll(actor: Actor.Implementation, key: string, edge: Edge) {
  const roll = await CALLS[game.system.id]!(actor, key, edge);
  if (!roll) return undefined;
  const other = listOf(valueAt(roll, "dice.0.results")).find((result) => valueAt(result, "discarded"));
  const numbers = v.parse(systemRollSchema, {
    die: numberAt(roll, "dice.0.total"),
    dropped: numberAt(other, "result"),
    total: numberAt(roll, "total"),
  });
  return { roll: roll as Roll, numbers };
}
