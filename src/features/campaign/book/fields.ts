// The book is mostly forms, each field of which saves itself. This is what `campaign/fields` draws.
import * as v from "valibot";
import type { Option } from "../../../foundry/views/options.js";
import { t } from "../../../foundry/words.js";
import { Refusal } from "../../../rules/refusal.js";
import { LONGEST_TEXT } from "./rows.js";

/** `area` is for paragraphs, and `long` for a line that needs more room than a number. A list makes a select. */
export type Look = "plain" | "long" | "area" | Omit<Option, "selected">[];

/** The fields of one row. Each is labelled by `<strings>.<key>`, and saved by the action that `row` names. */
export function fieldsOf<Data extends object>(
  row: string,
  data: Data,
  strings: string,
  looks: Partial<Record<keyof Data & string, Look>>,
  action = "set",
) {
  return (Object.entries(looks) as [keyof Data & string, Look][]).map(([key, look]) => ({
    row,
    key,
    action,
    label: t(`${strings}.${key}`),
    value: data[key],
    isTick: typeof data[key] === "boolean",
    isArea: look === "area",
    // Handlebars indents every line of a partial, and would indent those of a paragraph too.
    html: look === "area" && foundry.utils.escapeHTML(String(data[key])).replace(/\r?\n/g, "&#10;"),
    isLong: look === "long" || Array.isArray(look),
    options:
      Array.isArray(look) && look.map((option) => ({ ...option, selected: option.value === data[key] })),
  }));
}

/** A number as people type one. `1,500` could be two things, so it is refused. */
export function readNumber(name: string, typed: string): number {
  const plain = typed.replace(/\s/g, "").replace(/[−–]/, "-");
  if (!/^[-+]?(\d{1,12}(\.\d*|,\d\d?)?|\.\d+)$/.test(plain))
    throw new Refusal("campaign.notANumber", { name, typed });
  return Number(plain.replace(",", "."));
}

/** What was typed, as the same sort of value as the one that it replaces. */
export function readLike(old: unknown, name: string, typed: string): string | number | boolean {
  if (typeof old === "number") return readNumber(name, typed);
  if (typed.length > LONGEST_TEXT) throw new Refusal("campaign.tooLong", { limit: LONGEST_TEXT });
  return typeof old === "boolean" ? typed !== "" : typed.trim();
}

/** Checks a row in which one field has changed, and blames that field. */
export function accepted<Data>(schema: v.GenericSchema<unknown, Data>, data: unknown, name: string): Data {
  const result = v.safeParse(schema, data);
  if (result.success) return result.output;
  const [{ type, requirement }] = result.issues;
  const code = { min_value: "tooSmall", max_value: "tooLarge", integer: "notWhole", max_length: "tooLong" }[
    type
  ];
  throw new Refusal(`campaign.${code ?? "notAllowed"}`, { name, limit: String(requirement) });
}

export function required(typed: string): string {
  if (!typed.trim()) throw new Refusal("campaign.blank");
  return readLike("", "", typed) as string;
}

/** A list that a language file keeps as one string. */
export const wordList = (key: string): string[] => t(key).split("|");
