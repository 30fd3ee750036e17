import {
  add,
  betterOfTwo,
  certain,
  chanceToMeet,
  shift,
  worseOfTwo,
  type Distribution,
} from "./distribution.js";
import { diceIn, parseFormula } from "./formula.js";
import { distributionOf, spanOf, WIDEST_DICE } from "./odds.js";
import type { RollRequest } from "./test.js";

/** What a roll may come to. Where that cannot be known exactly, NPCs plan on an estimate and people see no odds. */
export interface Outlook {
  totals: Distribution;
  exact: boolean;
}

function outlookOfFormula(text: string): Outlook {
  const plain = parseFormula(text);
  const formula = plain ?? { dice: diceIn(text), constant: 0 };
  if (spanOf(formula) <= WIDEST_DICE) return { totals: distributionOf(formula), exact: plain !== null };
  const middle = formula.dice.reduce(
    (total, { sign, count, sides, keep }) => total + (sign * (keep?.count ?? count) * (sides + 1)) / 2,
    formula.constant,
  );
  return { totals: certain(Math.round(middle)), exact: false };
}

export function outlookOf({ dice, bonuses, edge }: Pick<RollRequest, "dice" | "bonuses" | "edge">): Outlook {
  let { totals, exact } = outlookOfFormula(dice);
  if (edge === "advantage") totals = betterOfTwo(totals);
  if (edge === "disadvantage") totals = worseOfTwo(totals);
  for (const { amount } of bonuses) {
    if (typeof amount === "number") {
      totals = shift(totals, amount);
    } else {
      const extra = outlookOfFormula(amount);
      totals = add(totals, extra.totals);
      exact &&= extra.exact;
    }
  }
  return { totals, exact };
}

/** The exact chance of passing a test, or null when its dice have no odds. */
export function chanceOf(test: RollRequest): number | null {
  if (test.difficulty === undefined) return null;
  const { totals, exact } = outlookOf(test);
  return exact ? chanceToMeet(totals)(test.difficulty) : null;
}
