import { expect, test, vi } from "vitest";
import { counting, listed } from "../../src/foundry/words.js";
import { lookUp, readLanguage } from "../../tools/build/lang.js";

test("English strings keep English grammar for a user whose language the kit does not have", async () => {
  const strings = await readLanguage(`${import.meta.dirname}/../../lang/en`);
  const i18n = {
    lang: "fr",
    has: (key) => typeof lookUp(strings, key) === "string",
    format: (key, data) => lookUp(strings, key).replace(/{(\w+)}/g, (_, name) => data[name]),
  };
  vi.stubGlobal("game", { i18n });
  expect([0, 1].map((count) => counting("SelfCheck.records.kinds", count))).toEqual(["0 kinds", "one kind"]);
  expect(listed(["Bram", "Mira"])).toBe("Bram and Mira");
});
