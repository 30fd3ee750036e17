import { existsSync } from "node:fs";
import { cp, lstat, mkdir, readFile, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";

const BUILT = join(import.meta.dirname, "../dist/referee-kit");

/** A problem that its message explains in full. */
export class InstallError extends Error {}

/** Where Foundry keeps its user data unless it is told otherwise. */
export function usualFolders(platform = process.platform, env = process.env, home = homedir()) {
  if (platform === "win32") return [join(env.LOCALAPPDATA ?? join(home, "AppData/Local"), "FoundryVTT")];
  if (platform === "darwin") return [join(home, "Library/Application Support/FoundryVTT")];
  return [
    join(env.XDG_DATA_HOME ?? join(home, ".local/share"), "FoundryVTT"),
    join(home, "FoundryVTT"),
    "/local/FoundryVTT",
  ];
}

/**
 * A GM who has moved their data leaves its new place in the old one's options.
 * @param {string} folder
 */
async function followOptions(folder) {
  const options = join(folder, "Config/options.json");
  const { dataPath } = existsSync(options) ? JSON.parse(await readFile(options, "utf8")) : {};
  return typeof dataPath === "string" && existsSync(join(dataPath, "Data")) ? dataPath : folder;
}

/** @param {string | undefined} given */
async function findData(given) {
  if (given === undefined) {
    const folders = await Promise.all(usualFolders().map(followOptions));
    const found = folders.find((folder) => existsSync(join(folder, "Data")));
    if (found) return join(found, "Data");
    throw new InstallError(
      `Foundry's data is not in ${folders.join(" or ")}. Name the folder that holds its "Data" folder.`,
    );
  }
  const folder = resolve(given);
  if (existsSync(join(folder, "Data"))) return join(folder, "Data");
  const data = [folder, dirname(folder)].find((path) => basename(path) === "Data" && existsSync(folder));
  if (data) return data;
  throw new InstallError(
    `There is no "Data" folder in ${folder}. Foundry shows the right one as its User Data Path.`,
  );
}

/**
 * Installs the built module, and returns where. An older copy goes only once the new one is whole.
 * @param {string} [given] The folder that holds Foundry's `Data`.
 */
export async function install(given) {
  if (!existsSync(join(BUILT, "module.json")))
    throw new InstallError("The module has not been built. Run: npm run build");
  const target = join(await findData(given), "modules/referee-kit");
  const existing = await lstat(target).catch(() => undefined);
  if (existing?.isSymbolicLink() || existsSync(join(target, ".git"))) {
    throw new InstallError(`${target} is a link or a git checkout, and was left alone. Move it away first.`);
  }
  const [fresh, old] = [`${target}.new`, `${target}.old`];
  await mkdir(dirname(target), { recursive: true });
  try {
    await cp(BUILT, fresh, { recursive: true });
    if (existing) await rename(target, old);
    await rename(fresh, target);
  } finally {
    await rm(fresh, { recursive: true, force: true });
  }
  if (existing) await rm(old, { recursive: true });
  return target;
}
