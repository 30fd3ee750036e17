import * as v from "valibot";
import { beforeEach, expect, test, vi } from "vitest";
import { defineRecord } from "../../src/foundry/storage/record.js";
import { kept } from "../../src/foundry/storage/shelves.js";

beforeEach(() => void vi.stubGlobal("game", { socket: { connected: true } }));

test("changes made before the server has answered all count, and one that fails holds up none", async () => {
  let stored = "";
  const shelf = {
    name: "tally",
    read: () => stored,
    write: (text) => Promise.resolve().then(() => (stored = text)),
  };
  const tally = kept(defineRecord("tally", v.number()), shelf, 0);
  const edits = [(n) => n + 1, () => "many", (n) => n + 10];
  const results = await Promise.allSettled(edits.map((edit) => tally.change(edit)));
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(tally.get()).toBe(11);
});
