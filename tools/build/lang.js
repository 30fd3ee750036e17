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
 * A language is written as a file for each feature, and shipped as one.
 * @param {string} folder
 */
export async function readLanguage(folder) {
  /** @type {Strings} */
  const strings = {};
  for (const file of (await readdir(folder)).sort())
    merge(strings, JSON.parse(await readFile(join(folder, file), "utf8")), "");
  return strings;
}

/** @type {(strings: Strings, key: string) => string | Strings | undefined} */
export const lookUp = (strings, key) =>
  key
    .split(".")
    .reduce(
      (node, part) => (typeof node === "object" ? node[part] : undefined),
      /** @type {string | Strings | undefined} */ (strings),
    );
