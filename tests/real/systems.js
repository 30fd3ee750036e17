import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

function packagesIn(folder, file) {
  const folders = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return folders
    .filter((one) => existsSync(join(one, file)))
    .map((one) => ({ ...JSON.parse(readFileSync(join(one, file), "utf8")), folder: one }));
}

/** The game systems in a folder, each with the generations of Foundry to run it as. */
export const systemsIn = (folder) =>
  packagesIn(folder, "system.json").map(({ id, folder: systemFolder, compatibility = {} }) => {
    const [minimum, verified] = [compatibility.minimum, compatibility.verified].map((one) => parseInt(one));
    const generations = minimum >= 14 ? [14] : verified >= 14 ? [13, 14] : [13];
    return { system: id, systemFolder, generations };
  });

/** Some systems' monsters come in a module. This is the first in `Data/modules` that has such actors and no code. */
export const bestiaryFor = (system, systemFolder) =>
  packagesIn(join(systemFolder, "../../modules"), "module.json").find(
    ({ packs = [], esmodules = [], scripts = [] }) =>
      esmodules.length + scripts.length === 0 &&
      packs.some((pack) => pack.type === "Actor" && pack.system === system),
  )?.folder;
