// Rows of fields that each save as they are left, drawn by the `war/fields` partial.
import * as v from "valibot";
import { optionsOf, type Option } from "../../foundry/views/options.js";
import type { Interaction } from "../../foundry/views/view.js";
import { t } from "../../foundry/words.js";
import { Refusal } from "../../rules/refusal.js";
import { valueAt } from "../../systems/paths.js";

export interface FieldSpec {
  /** A path into the values. Its last part names it in `War.field`, unless there is a `label`. */
  name: string;
  label?: string;
  choices?: [value: string | number, label: string][];
  /** Shown, but not for changing here. */
  isFixed?: boolean;
  isLong?: boolean;
}

export const choicesOf = (choices: NonNullable<FieldSpec["choices"]>, selected: unknown): Option[] => {
  const labels = new Map(choices.map(([value, label]) => [String(value), label]));
  return optionsOf([...labels.keys()], String(selected), (value) => labels.get(value)!);
};

/** `scope` keeps what is typed in one row of fields apart from the others. */
export function fieldsOf(scope: string, action: string, values: object, specs: (FieldSpec | string)[]) {
  return specs.map((spec) => {
    const { name, label, choices, isFixed, isLong } =
      typeof spec === "string" ? ({ name: spec } as FieldSpec) : spec;
    const value = valueAt(values, name);
    return {
      name,
      action,
      value,
      isFixed,
      key: `${scope}-${name}`,
      label: label ?? t(`War.field.${name.split(".").at(-1)}`),
      type: typeof value,
      isTick: typeof value === "boolean",
      isLong: isLong ?? (choices !== undefined || typeof value !== "number"),
      options: choices && choicesOf(choices, value),
    };
  });
}

/** As people type one: `+3`, `−1`, `1.5`, `1,5`, `1½` or `2,000`. */
export function readNumber(typed: string, name: string): number {
  const plain = typed
    .replace(/\s/g, "")
    .replace(/[−–]/, "-")
    .replace("½", ".5")
    .replace(/,(?=\d{3}(?!\d))/g, "")
    .replace(",", ".");
  if (!/^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain)) throw new Refusal("war.notANumber", { name, typed });
  return Number(plain) + 0;
}

/** The value, or a refusal that calls the field by its name on the page. */
export function fitted<Value>(schema: v.GenericSchema, value: Value, name: string): Value {
  const [issue] = v.safeParse(schema, value, { abortEarly: true }).issues ?? [];
  if (!issue) return value;
  const reasons = ["min_value", "max_value", "integer", "multiple_of", "max_length", "non_empty"];
  const reason = reasons.includes(issue.type) ? issue.type : "other";
  throw new Refusal(`war.badValue.${reason}`, { name, limit: String(issue.requirement) });
}

/** What was entered in one of these fields, as the kind of value that it showed. */
export function entered({ data: { type, label = "" }, value }: Interaction): string | number | boolean {
  return type === "boolean" ? value !== "" : type === "number" ? readNumber(value, label) : value.trim();
}
