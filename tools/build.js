// Builds dist/: the installable folder and zip, and the rules core with its types.
import { zipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { compile } from "sass";
import { readLanguage } from "./build/lang.js";
import { readPackSource, writePack } from "./build/packs.js";
import { bundle } from "./build/scripts.js";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");
const folder = join(dist, "referee-kit");
/** @param {string} file */
const readJson = async (file) => JSON.parse(await readFile(join(root, file), "utf8"));

async function buildModule() {
  const manifest = { ...(await readJson("module.json")), version: (await readJson("package.json")).version };
  await mkdir(join(folder, "lang"), { recursive: true });
  await writeFile(join(folder, "module.json"), JSON.stringify(manifest, null, 2));
  await bundle(root, "src/main.ts", folder, "referee-kit.js", true);
  for (const path of ["templates", "docs/pictures", "LICENSE", "README.md"])
    await cp(join(root, path), join(folder, path), { recursive: true });

  // The shared look comes first, so that a feature can refine it.
  const sheets = new Set([
    "kit.scss",
    ...(await readdir(join(root, "styles"))).filter((file) => /^[^_].*\.scss$/.test(file)),
  ]);
  const css = [...sheets].map(
    (file) => compile(join(root, "styles", file), { style: "compressed", charset: false }).css,
  );
  await writeFile(join(folder, "referee-kit.css"), css.join("\n"));

  for (const { lang, path } of manifest.languages) {
    await writeFile(
      join(folder, path),
      JSON.stringify(await readLanguage(join(root, "lang", lang)), null, 2),
    );
  }
  const english = await readLanguage(join(root, "lang/en"));
  for (const { path, type } of manifest.packs)
    await writePack(await readPackSource(join(root, path), type, english), join(folder, path));
}

async function buildZip() {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const files = await Promise.all(
    paths.map(async (path) => [relative(folder, path).replaceAll("\\", "/"), await readFile(path)]),
  );
  await writeFile(join(dist, "referee-kit.zip"), zipSync(Object.fromEntries(files)));
}

async function buildLibrary() {
  await bundle(root, "src/library.ts", dist, "rules.js", false);
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--project", join(root, "tsconfig.rules.json")], { stdio: "inherit" });
}

const onlyModule = process.argv.includes("--module");
await rm(onlyModule ? folder : dist, { recursive: true, force: true });
await buildModule();
if (!onlyModule) {
  await buildZip();
  await buildLibrary();
}
