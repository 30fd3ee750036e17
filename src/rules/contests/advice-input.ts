import * as v from "valibot";
import { wholeNumber } from "../checked.js";
import { distributionOf, plainFormula, spanOf, WIDEST_DICE } from "../dice/odds.js";
import { Refusal } from "../refusal.js";
import { LARGEST_VALUE } from "./limits.js";

export const value = wholeNumber(-LARGEST_VALUE, LARGEST_VALUE);

/** A formula, read as its distribution. */
export const dice = v.pipe(
  v.string(),
  v.transform((text) => {
    const formula = plainFormula(text);
    if (spanOf(formula) > WIDEST_DICE) throw new Refusal("dice.tooWide", { limit: WIDEST_DICE });
    return distributionOf(formula);
  }),
);

/** Choices this close are equally good, and rounding error must not pick between them. */
export const TIE = 1e-10;
