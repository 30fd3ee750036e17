import * as v from "valibot";
import { Refusal, refusalText } from "./refusal.js";

/** By the type of a schema's issue: the key under `Refusal.wanted` that says what would be right. */
const WANTED: Record<string, string> = {
  number: "number",
  finite: "number",
  integer: "wholeNumber",
  string: "text",
  boolean: "trueOrFalse",
  array: "list",
  min_value: "atLeast",
  gt_value: "above",
  max_value: "atMost",
  min_length: "longer",
  non_empty: "filledIn",
  max_length: "shorter",
  picklist: "oneOf",
  literal: "oneOf",
};

function wantedBy({ type, input, expected, requirement }: v.BaseIssue<unknown>): string {
  const isStray = expected === "never";
  const key = isStray
    ? "leftOut"
    : input === undefined || input === null
      ? "filledIn"
      : (WANTED[type] ?? "other");
  const choices = (expected ?? "").replace(/^\(|\)$/g, "").replaceAll(" | ", ", ");
  return refusalText(`wanted.${key}`, { limit: String(requirement), choices });
}

/** A macro's author must recognise the name, so it keeps its spelling. People count from 1. */
const nameOf = (keys: unknown[]) =>
  keys
    .map((key) => (typeof key === "number" ? refusalText("wanted.nth", { number: key + 1 }) : String(key)))
    .join(", ");

/** Input from a macro or another browser, or a refusal that names the first wrong field and what would be right. */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const [field, wanted] = [v.getDotPath(issue), wantedBy(issue)];
  if (!field) throw new Refusal("badInput", { wanted });
  throw new Refusal("badField", { field, wanted, name: nameOf(issue.path?.map(({ key }) => key) ?? []) });
}

export const wholeNumber = (least: number, most: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

export const between = (least: number, most: number) =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));

export const shortText = (longest = 200) => v.pipe(v.string(), v.maxLength(longest));

/** Safe as a key anywhere in a document: Foundry expands dotted keys, and reads `-=` as a deletion. */
export const plainId = v.pipe(v.string(), v.regex(/^[A-Za-z0-9][\w-]{0,63}$/));
