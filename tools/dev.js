// `npm run dev -- [Foundry's data folder]`: builds, then builds again whatever changes. With no folder it opens the
// practice table, and takes the options of `npm start`.
import { watch } from "chokidar";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { buildModule, buildScripts, buildStrings, buildStyles } from "./build/module.js";
import { install, InstallError } from "./install.js";

const root = join(import.meta.dirname, "..");
const built = join(root, "dist/referee-kit");
/** An editor's save, or a change of branch, is many events. */
const SETTLE_MS = 100;

/** Returns the folder from which the module is served. */
async function start() {
  await rm(built, { recursive: true, force: true });
  await buildModule(built, "development");
  const [given] = process.argv.slice(2);
  if (given === undefined || given.startsWith("-")) {
    await import(pathToFileURL(join(root, "tests/host/start.js")).href);
    if (process.exitCode) process.exit();
    console.log("Watching for changes. Reload the page to see one.");
    return built;
  }
  const installed = await install(resolve(process.env.INIT_CWD ?? ".", given));
  console.log(`Watching for changes, which go to ${installed}\nNow start Foundry, with --hotReload.`);
  return installed;
}

const target = await start().catch((error) => {
  console.error(error instanceof InstallError ? error.message : error);
  process.exit(1);
});

/**
 * Written in place, since Foundry watches the file that is there.
 * @param {string} path
 */
async function copyTemplate(path) {
  const [from, to] = [join(root, path), join(target, path)];
  if (!existsSync(from)) return rm(to, { force: true });
  await mkdir(dirname(to), { recursive: true });
  await writeFile(to, await readFile(from));
}

/** @type {Record<string, () => Promise<unknown>>} */
const BUILDS = {
  src: () => buildScripts(target, "development"),
  styles: () => buildStyles(target),
  lang: () => buildStrings(target),
};

/** @type {Set<string>} Folders to build, and templates to copy. */
const due = new Set();
let queue = Promise.resolve();

async function catchUp() {
  for (const part of due) {
    due.delete(part);
    try {
      await (BUILDS[part]?.() ?? copyTemplate(part));
      console.log(`Built ${part}`);
    } catch (error) {
      console.error(`${part}: ${error instanceof Error ? error.message : error}`);
    }
  }
}

watch([...Object.keys(BUILDS), "templates"], { cwd: root, ignoreInitial: true }).on("all", (_, path) => {
  if (!/\.(ts|scss|json|hbs)$/.test(path)) return;
  const [folder = ""] = path.split(sep);
  setTimeout(() => {
    due.add(folder === "templates" ? path : folder);
    queue = queue.then(catchUp);
  }, SETTLE_MS);
});
