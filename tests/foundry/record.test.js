import * as v from "valibot";
import { expect, test } from "vitest";
import { decode, defineRecord, encode } from "../../src/foundry/storage/record.js";

const first = defineRecord("purse", v.number());
const third = defineRecord("purse", v.object({ copper: v.number() }), [
  (gold) => ({ gold }),
  ({ gold }) => ({ copper: gold * 100 }),
]);
const refusal = (code) => expect.objectContaining({ code });

test("a record of any earlier format opens through each later migration", () => {
  expect(decode(third, encode(first, { data: 3, requests: ["a"] }))).toEqual({
    data: { copper: 300 },
    requests: ["a"],
  });
  expect(decode(third, '{"version":2,"data":{"gold":2}}').data).toEqual({ copper: 200 });
  expect(encode(third, { data: { copper: 5 } })).toBe('{"version":3,"data":{"copper":5}}');
});

test("a newer record is told from a damaged one", () => {
  expect(() => decode(first, encode(third, { data: { copper: 5 } }))).toThrow(refusal("record.newer"));
  for (const text of ["{", "null", '{"data":3}', '{"version":1,"data":"three"}']) {
    expect(() => decode(first, text)).toThrow(refusal("record.damaged"));
  }
});

test("what could not be opened is not stored", () => {
  expect(() => encode(first, { data: Infinity })).toThrow();
});
