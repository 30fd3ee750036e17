import * as v from "valibot";
import { plainId } from "../checked.js";
import { labelSchema } from "../label.js";

export const modifierSchema = v.object({
  id: plainId,
  label: labelSchema,
  /** A number, or dice. */
  amount: v.union([v.pipe(v.number(), v.integer()), v.string()]),
  /** It applies to a roll that has any one of these. Every test has the tag `test`. */
  tags: v.array(v.string()),
  /** In words. With one, the modifier counts only when somebody ticks it. */
  condition: v.optional(v.string()),
  /** World time, in seconds. */
  until: v.optional(v.number()),
});

export type Modifier = v.InferOutput<typeof modifierSchema>;

export const isInForce = ({ until }: Modifier, now: number): boolean => until === undefined || now < until;

/** Those without a condition, and those whose condition was ticked. */
export const counted = (modifiers: readonly Modifier[], ticked: readonly string[]): Modifier[] =>
  modifiers.filter(({ id, condition }) => !condition || ticked.includes(id));

export const taggedWith = (modifiers: readonly Modifier[], tags: readonly string[]): Modifier[] =>
  modifiers.filter((modifier) => modifier.tags.some((tag) => tags.includes(tag)));
