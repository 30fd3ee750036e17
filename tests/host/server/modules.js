import { ClassicLevel } from "classic-level";
import { existsSync } from "node:fs";
import { cp, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Reads a module's manifest. Foundry drops a module that lists a missing file (flamewave000/dragonflagon-fvtt issue 505). */
export async function readModule(folder) {
  const manifest = JSON.parse(await readFile(join(folder, "module.json"), "utf8"));
  const { esmodules = [], styles = [], languages = [], packs = [] } = manifest;
  for (const path of [
    ...esmodules,
    ...styles.map(({ src }) => src),
    ...[...languages, ...packs].map(({ path }) => path),
  ]) {
    if (!existsSync(join(folder, path)))
      throw new Error(`The manifest of ${manifest.id} lists ${path}, which is missing.`);
  }
  // Foundry sends each pack's index with the world. Here only those of items are, since reading a pack is slow.
  for (const pack of packs.filter(({ type }) => type === "Item"))
    pack.index = (await readPack(join(folder, pack.path))).map(({ _id, name }) => ({ _id, name }));
  return { folder, manifest: { ...manifest, esmodules, styles, languages, packs } };
}

/** A compiled pack's documents. It is read from a copy, because opening a LevelDB writes to it. */
export async function readPack(folder) {
  const copy = await mkdtemp(join(tmpdir(), "practice-pack-"));
  await cp(folder, copy, { recursive: true });
  const db = new ClassicLevel(copy, { valueEncoding: "json" });
  const rows = new Map(await db.iterator().all());
  await db.close();
  await rm(copy, { recursive: true });
  return [...rows].flatMap(([key, document]) => {
    const [, collection] = key.split("!");
    if (collection.includes(".")) return [];
    // Evidence: xdy/xdy-pf2e-workbench issue 1628.
    if (collection === "macros" && !document.author)
      throw new Error(`[${document._id}] validation errors: author: may not be undefined`);
    const embedded = ["pages", "results"].filter((field) => document[field]);
    const children = (field) =>
      document[field].map((id) => rows.get(`!${collection}.${field}!${document._id}.${id}`));
    return [{ ...document, ...Object.fromEntries(embedded.map((field) => [field, children(field)])) }];
  });
}
