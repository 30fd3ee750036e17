// What was typed in a field, or a refusal that calls the field by its name on the page.
import * as v from "valibot";
import { AMBIGUOUS, readNumber, readWholeNumber } from "./numerals.js";
import { Refusal } from "./refusal.js";

export function typedNumber(typed: string, name: string): number {
  const number = readNumber(typed);
  if (number !== undefined) return number;
  const plain = typed.trim();
  if (!AMBIGUOUS.test(plain) || readNumber(`${plain}0`) === undefined)
    throw new Refusal("typed.notANumber", { name, typed });
  const small = plain.endsWith("0") ? plain.replace(/\.?0+$/, "") : `${plain}0`;
  throw new Refusal("typed.ambiguous", { name, typed, large: plain.replace(".", ""), small });
}

export function typedWholeNumber(typed: string, name: string): number {
  const number = readWholeNumber(typed);
  if (number === undefined) throw new Refusal("typed.notWhole", { name, typed });
  return number;
}

const WORDED = ["min_value", "max_value", "integer", "multiple_of", "max_length", "non_empty"];

/** Checks a field's value, or a record in which only that field has changed. */
export function fitted<Data>(schema: v.GenericSchema<unknown, Data>, value: unknown, name: string): Data {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [{ type, requirement }] = result.issues;
  throw new Refusal(`typed.${WORDED.includes(type) ? type : "other"}`, { name, limit: String(requirement) });
}
