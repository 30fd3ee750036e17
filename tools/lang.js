// `npm run lang -- <code>`: what a translation lacks, and what in it is wrong. Only what is wrong fails.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { compareLanguage, entriesOf, readLanguage } from "./build/lang.js";

const root = join(import.meta.dirname, "..");
const [code] = process.argv.slice(2);
const folder = code && resolve(root, "lang", code);
if (!folder || !existsSync(folder)) {
  console.error("Name a language that has a folder in lang/:\n  npm run lang -- de");
  process.exit(2);
}

/** @type {(heading: string, lines: string[]) => void} */
function list(heading, lines) {
  if (lines.length) console.log(`${heading}:\n${lines.map((line) => `  ${line}\n`).join("")}`);
}

try {
  const english = await readLanguage(join(root, "lang/en"));
  const { missing, unknown, mismatched } = compareLanguage(await readLanguage(folder), english);
  list("Missing, and shown in English", missing);
  list("Not in English, and never shown", unknown);
  list("With other placeholders than the English", mismatched);
  const total = entriesOf(english).length;
  console.log(`${total - missing.length} of ${total} strings are translated.`);
  /** @type {{ languages: { lang: string }[] }} */
  const { languages } = JSON.parse(await readFile(join(root, "module.json"), "utf8"));
  if (!languages.some(({ lang }) => lang === code))
    console.log(`Foundry will not offer it until it is under "languages" in module.json.`);
  if (unknown.length || mismatched.length) process.exitCode = 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
