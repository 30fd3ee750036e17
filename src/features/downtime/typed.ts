// What people type into downtime's fields. Each refusal names the field as its label does.
import { t } from "../../foundry/words.js";
import { gold, readQuantity } from "../../rules/downtime/units.js";
import { readWholeNumber } from "../../rules/numbers.js";
import { Refusal } from "../../rules/refusal.js";

const LONGEST_NAME = 120;
const labelOf = (field: string) => t(`Downtime.field.${field}`);

export function typedName(field: string, text: string): string {
  const name = text.trim();
  if (name && name.length <= LONGEST_NAME) return name;
  throw new Refusal("downtime.noName", { name: labelOf(field), limit: LONGEST_NAME });
}

export function typedWhole(field: string, typed: string, least: number, most: number): number {
  const number = readWholeNumber(typed);
  if (number !== undefined && number >= least && number <= most) return number;
  throw new Refusal("downtime.notWhole", { name: labelOf(field), typed, least, most });
}

export function typedQuantity(field: string, typed: string, most = 1e9): number {
  const number = readQuantity(typed);
  if (number !== undefined && number <= most) return number;
  throw new Refusal("downtime.notAQuantity", { name: labelOf(field), typed, most });
}

export const typedGold = (field: string, typed: string): number =>
  gold(typedQuantity(field, typed.replace(/\s*gp\s*$/i, "")));
