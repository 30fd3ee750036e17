import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fromPack } from "./packs.js";

export { readPack } from "./packs.js";

const INDEXED = ["name", "img", "type", "sort", "folder"];

/** Reads a module's manifest. Foundry drops a module that lists a missing file (flamewave000/dragonflagon-fvtt issue 505). */
export async function readModule(folder) {
  if (!existsSync(join(folder, "module.json"))) throw new Error(`There is no module.json in ${folder}.`);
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
  return withDefaults(folder, manifest);
}

/** Reads a game system as it lies in a GM's `Data/systems`. */
export async function readSystem(folder) {
  const read = async (name) => JSON.parse(await readFile(join(folder, name), "utf8"));
  if (!existsSync(join(folder, "system.json")))
    throw new Error(`There is no system.json in ${folder}. Give one system's folder, from Data/systems.`);
  const manifest = await read("system.json");
  const missing = [manifest.esmodules ?? [], manifest.scripts ?? []]
    .flat()
    .find((path) => !existsSync(join(folder, path)));
  if (missing)
    throw new Error(`${manifest.title} lists ${missing}, which is missing. It may need to be built first.`);
  const template = existsSync(join(folder, "template.json")) ? await read("template.json") : {};
  return withDefaults(folder, { ...manifest, template });
}

/** Foundry sends each pack's index with the world. */
async function withDefaults(folder, manifest) {
  const { esmodules = [], styles = [], languages = [], packs = [] } = manifest;
  const isThere = (path) => existsSync(join(folder, path));
  const indexed = packs.map(async ({ path, ...pack }) => {
    const own = (path ?? `packs/${pack.name}`).replace(/\.db$/, "");
    return { ...pack, path: own, index: await fromPack(join(folder, own), { fields: INDEXED }) };
  });
  return {
    folder,
    manifest: {
      ...manifest,
      esmodules,
      styles: styles.map((style) => (style.src ? style : { src: style })).filter(({ src }) => isThere(src)),
      languages: languages.filter(({ path }) => isThere(path)),
      packs: await Promise.all(indexed),
    },
  };
}
