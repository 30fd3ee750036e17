import * as v from "valibot";
import { expect, test } from "vitest";
import { wholeNumber } from "../../src/rules/checked.js";
import { readNumber, readWholeNumber } from "../../src/rules/numerals.js";
import { fitted, typedNumber } from "../../src/rules/typed.js";

const refusal = (code, details) =>
  expect.objectContaining({ code: `typed.${code}`, details: expect.objectContaining(details) });

test.each([
  [1500, ["1500", " 1,500 ", "1 500", "1\u00a0500", "1\u202f500", "1'500", "1,500.00", "1.500,00"]],
  [1_500_000, ["1,500,000", "1.500.000", "1 500 000"]],
  [1500.25, ["1,500.25", "1 500,25", "1.500,25", "1500,25"]],
  [2.5, ["2.5", "2,5", "2,50", "2.5000", "2½", "2 ½", "2 1/2"]],
  [0.125, ["0.125", "0,125", ".125", "1/8"]],
  [3, ["+3", "+ 3", "3.", "03"]],
  [-2, ["-2", "−2", "– 2"]],
  [0, ["0", "-0"]],
])("%d as people type it", (number, ways) => {
  expect(ways.map(readNumber)).toEqual(ways.map(() => number));
});

test.each([
  ...["", " ", "-", ".", "ten", "3 gp", "1d6", "1e9", "0x10", "Infinity", "--2", "+-2", "9".repeat(13)],
  ...["1 2", "10 12 14", "1,2,3", "1,50,000", "1,500 000", "1.2.3", "1234,567", "10/5", "1/0", "x1.500"],
])("%j is refused by the field's name", (typed) => {
  expect(() => typedNumber(typed, "Cost")).toThrow(refusal("notANumber", { name: "Cost", typed }));
});

test.each([
  ["1.500", "1500", "1.5"],
  ["−20.000", "−20000", "−20"],
  ["1.125", "1125", "1.1250"],
])("%s could be two numbers, and the refusal says how to type each", (typed, large, small) => {
  expect(() => typedNumber(typed, "Cost")).toThrow(refusal("ambiguous", { large, small }));
  expect(readNumber(large)).toBeCloseTo(1000 * readNumber(small));
});

test("a whole number has no fraction, and at most nine digits", () => {
  expect(["1,500", "−2", "2.5", "2.000", "1000000000"].map(readWholeNumber)).toEqual([
    ...[1500, -2],
    ...[undefined, undefined, undefined],
  ]);
});

test("a value that does not fit is blamed on the field that changed", () => {
  const schema = v.object({ level: wholeNumber(1, 20) });
  expect(fitted(schema, { level: 3 }, "Level")).toEqual({ level: 3 });
  for (const [level, code, details] of [
    [0, "min_value", { limit: "1" }],
    [21, "max_value", { limit: "20" }],
    [1.5, "integer", {}],
    ["high", "other", {}],
  ])
    expect(() => fitted(schema, { level }, "Level")).toThrow(refusal(code, { name: "Level", ...details }));
});
