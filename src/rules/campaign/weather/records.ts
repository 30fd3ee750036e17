// A real place's daily records, from a table of text.
import * as v from "valibot";
import type { DelimitedRow } from "../../delimited.js";
import { Refusal } from "../../refusal.js";
import { EXTREMES } from "./climate.js";
import { orderOf, readDate } from "./dates.js";

export const UNITS = ["metric", "imperial"] as const;
export type Units = (typeof UNITS)[number];

export const readingSchema = v.object({
  /** Each column's heading. */
  columns: v.object({ date: v.string(), high: v.string(), low: v.string(), precipitation: v.string() }),
  units: v.picklist(UNITS),
  /** For a file that has °F with mm, or °C with inches. */
  rainUnits: v.optional(v.picklist(UNITS)),
  dateOrder: v.optional(v.picklist(["dmy", "mdy"])),
  /** For a file with several places in it. */
  place: v.optional(v.object({ column: v.string(), name: v.string() })),
});
export type Reading = v.InferOutput<typeof readingSchema>;

/** In °C and mm. Null is missing. */
export interface Recorded {
  day: number;
  high: number | null;
  low: number | null;
  precipitation: number | null;
}

/** What weather services write for "no reading": −99, −99.9, −999, 99.99, 999.9, 9999 and the like. */
const MISSING_CODE = /^(-?9{3,}(\.\d*)?|-99(\.[09]*)?|99\.99)$/;

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** Without its unit, and with a spreadsheet's `(3,5)` or `3,5-` as `-3.5`. */
const plainNumber = (cell: string) =>
  cell
    .slice(0, 60)
    .normalize("NFKC")
    .replace(/[−–]/, "-")
    .replace(",", ".")
    .replace(/^'|\s?(°\s?[CF]?|mm|in)$/gi, "")
    .replace(/^\((.+)\)$|^(.+)-$/, "-$1$2");

export function readValue(cell = ""): number | null {
  const text = plainNumber(cell);
  return NUMBER.test(text) && !MISSING_CODE.test(text) ? Number(text) : null;
}

export const plainHeading = (heading: string): string =>
  heading
    .slice(0, 200)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, "");

/** The rows under the header, which may have a title above it, and where in them each heading's column is. */
function underHeader(rows: DelimitedRow[], headings: string[]) {
  const placeIn = ({ cells }: DelimitedRow, name: string) =>
    cells.includes(name) ? cells.indexOf(name) : cells.map(plainHeading).indexOf(plainHeading(name));
  const top = rows.slice(0, 100);
  const header = top.find((row) => headings.every((name) => placeIn(row, name) >= 0));
  if (!header) {
    const column = headings.find((name) => top.every((row) => placeIn(row, name) < 0)) ?? headings.join(", ");
    throw new Refusal("weather.noColumn", { column });
  }
  return {
    header,
    body: rows.slice(rows.indexOf(header) + 1),
    at: headings.map((name) => placeIn(header, name)),
  };
}

/** One record a day, in order. Blanks, codes and impossible values come back as missing. */
export function readRecords(rows: DelimitedRow[], reading: Reading): Recorded[] {
  const { columns, units, rainUnits = units, place } = reading;
  const headings = [columns.date, columns.high, columns.low, columns.precipitation];
  const { header, body, at } = underHeader(rows, place ? [...headings, place.column] : headings);
  const lines = body
    .map(({ line, cells }) => ({
      line,
      surplus: cells[header.cells.length],
      cells: at.map((i) => cells[i] ?? ""),
    }))
    .filter(({ cells }) => !place || plainHeading(cells[4]!) === plainHeading(place.name));
  const order = reading.dateOrder ?? orderOf(lines.map(({ cells }) => cells[0]!));
  let impossible = 0;
  const celsius = (cell?: string) => {
    const value = readValue(cell);
    if (value === null) return null;
    const degrees = units === "metric" ? value : (value - 32) / 1.8;
    if (degrees >= EXTREMES.coldest && degrees <= EXTREMES.hottest) return degrees;
    impossible++;
    return null;
  };

  const byDay = new Map<number, Recorded>();
  let swapped = 0;
  for (const { line, surplus, cells } of lines) {
    const [date = "", highCell, lowCell, fallCell = ""] = cells;
    const day = readDate(date, order);
    // A total, a note or a repeated header.
    if (day === undefined) continue;
    if (surplus) throw new Refusal("weather.ragged", { line });
    // Leaving out figures because of how they are written would bend the climate. "#DIV/0!" is no figure.
    const value = cells.slice(1, 4).find((cell) => /^[^#]*\d/.test(cell) && !NUMBER.test(plainNumber(cell)));
    if (value) throw new Refusal("weather.notANumber", { line, value });
    let [high, low] = [celsius(highCell), celsius(lowCell)];
    if (high !== null && low !== null && low > high) [high, low, swapped] = [null, null, swapped + 1];
    // "T" is a trace, too little to measure.
    const fall = /^t(r|race)?$/i.test(fallCell) ? 0 : (readValue(fallCell) ?? -1);
    const millimetres = fall * (rainUnits === "metric" ? 1 : 25.4);
    const precipitation = millimetres >= 0 && millimetres <= EXTREMES.wettest ? millimetres : null;
    const record = { day, high, low, precipitation };
    if (byDay.has(day) && JSON.stringify(byDay.get(day)) !== JSON.stringify(record))
      throw new Refusal("weather.twice", { line, date });
    byDay.set(day, record);
  }
  if (byDay.size === 0) throw new Refusal("weather.noDates", { column: columns.date });
  if (swapped > byDay.size / 2) throw new Refusal("weather.swapped");
  if (impossible > byDay.size / 5) throw new Refusal("weather.wrongUnits");
  return [...byDay.values()].sort((a, b) => a.day - b.day);
}
