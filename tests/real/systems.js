import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The game systems in a folder, each with the generations of Foundry to run it as. */
export function systemsIn(folder) {
  const folders = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return folders
    .filter((one) => existsSync(join(one, "system.json")))
    .map((systemFolder) => {
      const { id, compatibility = {} } = JSON.parse(readFileSync(join(systemFolder, "system.json"), "utf8"));
      const [minimum, verified] = [compatibility.minimum, compatibility.verified].map((one) => parseInt(one));
      const generations = minimum >= 14 ? [14] : verified >= 14 ? [13, 14] : [13];
      return { system: id, systemFolder, generations };
    });
}
