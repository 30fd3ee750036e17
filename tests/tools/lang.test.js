import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { compareLanguage, readLanguage } from "../../tools/build/lang.js";

const root = join(import.meta.dirname, "../..");
const english = { wins: "{name} wins", draw: "A draw", days: { one: "a day", other: "{count} days" } };

function languageOf(text) {
  const folder = mkdtempSync(join(tmpdir(), "referee-kit-lang-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "kit.json"), text);
  return folder;
}

test("a translation's missing keys, unknown keys and other placeholders are listed", () => {
  expect(compareLanguage({ wins: "{nom} x", drew: "x", days: { other: "{count} x" } }, english)).toEqual({
    missing: ["draw", "days.one"],
    unknown: ["drew"],
    mismatched: ["wins has {nom}, and English has {name}"],
  });
});

test("a language may have more forms for counts than English has", () => {
  const days = { one: "{count} x", few: "{count} y", other: "{count} z" };
  const draw = { one: "x", other: "y" };
  expect(Object.values(compareLanguage({ ...english, days, draw }, english)).flat()).toEqual([]);
});

test("an empty string is not shipped, so that Foundry falls back to English", async () => {
  expect(await readLanguage(languageOf('\uFEFF{ "a": { "b": "", "c": "x" } }'))).toEqual({ a: { c: "x" } });
});

test("the command passes a partial language, and fails a wrong or broken one", () => {
  const run = (text) =>
    spawnSync(process.execPath, [join(root, "tools/lang.js"), languageOf(text)], { encoding: "utf8" });
  expect(run('{ "REFKIT": { "locale": "de" } }')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/REFKIT\.Kit\.undo\n[^]*\n1 of \d+ strings/),
  });
  expect(run('{ "REFKIT": { "Kit": { "undo": "{x}" } } }').status).toBe(1);
  expect(run("{")).toMatchObject({ status: 1, stderr: expect.stringContaining("kit.json is not JSON") });
});

test("no language of ours has other placeholders than the English", async () => {
  const read = (code) => readLanguage(join(root, "lang", code));
  for (const code of readdirSync(join(root, "lang")))
    expect(compareLanguage(await read(code), await read("en")).mismatched, code).toEqual([]);
});
