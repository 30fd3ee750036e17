import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { lookUp } from "./lang.js";

/** @typedef {{ _id: string, [field: string]: unknown }} PackDocument */
/** @typedef {(t: (key: string) => string) => PackDocument[] | Promise<PackDocument[]>} PackSource */

/** @type {Record<string, [collection: string, embedded?: string]>} */
const COLLECTIONS = {
  Macro: ["macros"],
  JournalEntry: ["journal", "pages"],
  RollTable: ["tables", "results"],
};

/** Foundry 13 finds a macro with no author invalid (xdy/xdy-pf2e-workbench issue 1628). It need be no user's id. */
const AUTHOR = "refereeKit000000";

/**
 * Foundry's compiler silently skips a document that has no `_key`, so the keys are made here and never by hand.
 * @type {(document: PackDocument, type: string) => PackDocument}
 */
function withKeys(document, type) {
  const [collection, embedded] = COLLECTIONS[type] ?? [];
  const children = /** @type {PackDocument[]} */ ((embedded && document[embedded]) || []);
  for (const { _id } of [document, ...children]) {
    if (!/^[A-Za-z0-9]{16}$/.test(_id))
      throw new Error(`"${_id}" is no Foundry id, which is 16 letters and digits.`);
  }
  const keyed = children.map((child) => ({
    ...child,
    _key: `!${collection}.${embedded}!${document._id}.${child._id}`,
  }));
  return { ...document, _key: `!${collection}!${document._id}`, ...(embedded && { [embedded]: keyed }) };
}

/**
 * Each file in a pack's folder is a module whose default export makes its documents.
 * @type {(folder: string, type: string, strings: import("./lang.js").Strings) => Promise<PackDocument[]>}
 */
export async function readPackSource(folder, type, strings) {
  /** @param {string} key */
  const t = (key) => {
    const text = lookUp(strings, `REFKIT.${key}`);
    if (typeof text !== "string") throw new Error(`A pack uses the string ${key}, which does not exist.`);
    return text;
  };
  const files = (await readdir(folder)).filter((file) => file.endsWith(".js")).sort();
  /** @type {{ default: PackSource }[]} */
  const sources = await Promise.all(files.map((file) => import(pathToFileURL(join(folder, file)).href)));
  const documents = await Promise.all(sources.map((source) => source.default(t)));
  return documents
    .flat()
    .map((document) => withKeys(type === "Macro" ? { author: AUTHOR, ...document } : document, type));
}

/** @type {(documents: PackDocument[], target: string) => Promise<void>} */
export async function writePack(documents, target) {
  const scratch = await mkdtemp(join(tmpdir(), "referee-kit-pack-"));
  try {
    for (const [i, document] of documents.entries())
      await writeFile(join(scratch, `${i}.json`), JSON.stringify(document));
    await compilePack(scratch, target);
  } finally {
    await rm(scratch, { recursive: true });
  }
  for (const file of ["LOCK", "LOG", "LOG.old"]) await rm(join(target, file), { force: true });
}
