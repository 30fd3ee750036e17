import * as v from "valibot";
import { Refusal } from "./refusal.js";

/** Input from outside, or a refusal that names the first field that is wrong. */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const details = { expected: issue.expected ?? issue.type, received: issue.received.slice(0, 40) };
  const field = v.getDotPath(issue);
  throw field ? new Refusal("badField", { field, ...details }) : new Refusal("badInput", details);
}

export const wholeNumber = (least: number, most: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

export const between = (least: number, most: number) =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));

export const shortText = (longest = 200) => v.pipe(v.string(), v.maxLength(longest));

/** Safe as a key anywhere in a document: Foundry expands dotted keys, and reads `-=` as a deletion. */
export const plainId = v.pipe(v.string(), v.regex(/^[A-Za-z0-9][\w-]{0,63}$/));
