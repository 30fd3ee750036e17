import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

/** @typedef {{ [key: string]: string | Strings }} Strings */

/** @type {(into: Strings, from: Strings, path: string) => void} */
function merge(into, from, path) {
  for (const [key, value] of Object.entries(from)) {
    const existing = into[key];
    if (existing === undefined) into[key] = value;
    else if (typeof existing === "object" && typeof value === "object")
      merge(existing, value, `${path}${key}.`);
    else throw new Error(`The string ${path}${key} is defined twice.`);
  }
}

/**
 * An empty string is one that nobody has translated yet. It is left out, so that Foundry shows the English.
 * @type {(file: string) => Promise<Strings>}
 */
async function readStrings(file) {
  const text = await readFile(file, "utf8");
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""), (_, value) => (value === "" ? undefined : value));
  } catch (cause) {
    throw new Error(`${file} is not JSON. ${cause}`, { cause });
  }
}

/**
 * A language is written as a file for each feature, and shipped as one.
 * @param {string} folder
 */
export async function readLanguage(folder) {
  /** @type {Strings} */
  const strings = {};
  for (const file of (await readdir(folder)).filter((name) => name.endsWith(".json")).sort())
    merge(strings, await readStrings(join(folder, file)), "");
  return strings;
}

/** @type {(strings: Strings, path?: string) => [key: string, text: string][]} */
export const entriesOf = (strings, path = "") =>
  Object.entries(strings).flatMap(([key, value]) =>
    typeof value === "string" ? [[path + key, value]] : entriesOf(value, `${path}${key}.`),
  );

/** @type {(text: string) => string[]} */
export const placeholdersIn = (text) => [...new Set(text.match(/(?<={)[^}]+(?=})/g))].sort();

/** The last part of a key that has a form for each kind of count. */
export const PLURAL_FORM = /\.(zero|one|two|few|many|other)$/;

/**
 * How a translation differs from the English. It may have forms for counts that English lacks, and any form may
 * spell out its count or show it.
 * @type {(strings: Strings, english: Strings) => { missing: string[], unknown: string[], mismatched: string[] }}
 */
export function compareLanguage(strings, english) {
  const [own, originals] = [new Map(entriesOf(strings)), new Map(entriesOf(english))];
  /** @param {string} key */
  const originalOf = (key) =>
    originals.get(key) ??
    originals.get(key.replace(PLURAL_FORM, ".other")) ??
    originals.get(key.replace(PLURAL_FORM, ""));
  const mismatched = [...own].flatMap(([key, text]) => {
    const [has, needs] = [text, originalOf(key) ?? text].map(
      (one) =>
        placeholdersIn(one)
          .filter((name) => name !== "count" || !PLURAL_FORM.test(key))
          .map((name) => `{${name}}`)
          .join(" ") || "none",
    );
    return has === needs ? [] : `${key} has ${has}, and English has ${needs}`;
  });
  return {
    missing: [...originals.keys()].filter((key) => !own.has(key) && !own.has(`${key}.other`)),
    unknown: [...own.keys()].filter((key) => originalOf(key) === undefined),
    mismatched,
  };
}

/** @type {(strings: Strings, key: string) => string | Strings | undefined} */
export const lookUp = (strings, key) =>
  key
    .split(".")
    .reduce(
      (node, part) => (typeof node === "object" ? node[part] : undefined),
      /** @type {string | Strings | undefined} */ (strings),
    );
