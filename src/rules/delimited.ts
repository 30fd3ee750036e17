import { dsvFormat } from "d3-dsv";
import { bestOf } from "./numbers.js";
import { Refusal } from "./refusal.js";

export const LARGEST_IMPORT_MB = 10;

/** In the order of preference: commas are also found within numbers and sentences. */
const SEPARATORS = ["\t", ";", "|", ","];
const ROWS_SAMPLED = 50;

export interface DelimitedRow {
  /** Its number in a spreadsheet, from 1. */
  line: number;
  cells: string[];
}

/** Takes a file's size or a text's length. */
export function requireImportable(size: number): void {
  if (size > LARGEST_IMPORT_MB * 1e6) throw new Refusal("importTooLarge", { limit: LARGEST_IMPORT_MB });
}

/** How many of the first rows it splits into the same number of cells. */
function agreement(text: string, separator: string): number {
  const counts = new Map<number, number>();
  for (const { length } of dsvFormat(separator).parseRows(text.slice(0, 20_000)).slice(0, ROWS_SAMPLED))
    if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  return Math.max(0, ...counts.values());
}

/** The rows of a CSV, a TSV or their like, with cells trimmed and empty rows left out. */
export function readDelimited(text: string): { separator: string; rows: DelimitedRow[] } {
  requireImportable(text.length);
  // Excel may name the separator on a first line of its own.
  const [preamble = "", named] = /^\uFEFF?(?:"?sep=(.)"?(?=[\r\n]))?/i.exec(text)!;
  const body = text.slice(preamble.length);
  const separator = named ?? bestOf(SEPARATORS, (candidate) => agreement(body, candidate))!;
  const rows = dsvFormat(separator)
    .parseRows(body)
    .map((cells, i) => ({ line: i + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean));
  return { separator, rows };
}
