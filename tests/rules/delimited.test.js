import { expect, test } from "vitest";
import { readDelimited } from "../../src/rules/delimited.js";

const cellsOf = (text) => readDelimited(text).rows.map(({ cells }) => cells);

test.each([
  ["commas", 'a,b\n"1,5",2'],
  ["semicolons beside decimal commas", "a;b\r\n1,5;2\r\n"],
  ["tabs, padding and empty rows", "\uFEFFa\t b\n\n\t\n1,5 \t2"],
  ["Excel's own first line", "sep=;\na;b\n1,5;2"],
])("reads %s", (_, text) => {
  expect(cellsOf(text)).toEqual([
    ["a", "b"],
    ["1,5", "2"],
  ]);
});

test("a title does not decide the separator, and rows keep their numbers", () => {
  const { separator, rows } = readDelimited("Rain; a record\n\na,b\n1,2\n3,4");
  expect(separator).toBe(",");
  expect(rows.map(({ line }) => line)).toEqual([1, 3, 4, 5]);
});

test("a cell that only starts with a quotation mark is kept whole", () => {
  expect(cellsOf('Abbot\t"Not a word," she said\nFog\t"Thick ""as"" soup,\r\nit is"')).toEqual([
    ["Abbot", '"Not a word," she said'],
    ["Fog", 'Thick "as" soup,\nit is'],
  ]);
});

test.each(["^", "]", "\\", "-"])("Excel's first line may name %s", (separator) => {
  expect(cellsOf(`sep=${separator}\na${separator}b`)).toEqual([["a", "b"]]);
});

test("refuses more than 10 MB", () => {
  expect(() => readDelimited("x".repeat(10_000_001))).toThrow(/importTooLarge|10 MB/);
});

test("a cell may be nothing but doubled quotation marks, up to the limit", () => {
  expect(cellsOf(`a,"${'""'.repeat(4_999_990)}"`)[0][1]).toHaveLength(4_999_990);
});
