import { ClassicLevel } from "classic-level";
import { existsSync, statSync } from "node:fs";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expandObject, getProperty } from "../shared/utils/index.js";

const EMBEDDED = ["items", "effects", "pages", "results", "categories"];

/** A compiled pack's documents. It is read from a copy, because opening a LevelDB writes to it. */
export async function readPack(folder) {
  const copy = await mkdtemp(join(tmpdir(), "practice-pack-"));
  await cp(folder, copy, { recursive: true });
  const db = new ClassicLevel(copy, { valueEncoding: "json" });
  const rows = new Map(await db.iterator().all());
  await db.close();
  await rm(copy, { recursive: true });

  /** An embedded document has a row of its own, such as `!actors.items!<actor's id>.<item's id>`. */
  function whole(collection, id) {
    const document = rows.get(`!${collection}!${id}`);
    for (const field of EMBEDDED.filter((one) => Array.isArray(document?.[one]))) {
      const child = (one) =>
        typeof one === "string" ? whole(`${collection}.${field}`, `${id}.${one}`) : one;
      document[field] = document[field].map(child).filter(Boolean);
    }
    return document;
  }

  return [...rows].flatMap(([key, document]) => {
    const [, collection, id] = key.split("!");
    if (collection.includes(".") || collection === "folders") return [];
    // Evidence: xdy/xdy-pf2e-workbench issue 1628.
    if (collection === "macros" && !document.author)
      throw new Error(`[${document._id}] validation errors: author: may not be undefined`);
    return [whole(collection, id)];
  });
}

const read = new Map();

/** The documents with these `ids`, or all of them, or only their `fields`. A pack that is missing is empty. */
export async function fromPack(folder, { ids, fields }) {
  if (!existsSync(join(folder, "CURRENT"))) return [];
  const key = `${folder} ${statSync(folder).mtimeMs}`;
  if (!read.has(key)) read.set(key, readPack(folder));
  const documents = (await read.get(key)).filter(({ _id }) => ids?.includes(_id) ?? true);
  const part = (document) => ["_id", ...fields].map((path) => [path, getProperty(document, path)]);
  const isGiven = ([, value]) => value !== undefined;
  return fields
    ? documents.map((one) => expandObject(Object.fromEntries(part(one).filter(isGiven))))
    : documents;
}
