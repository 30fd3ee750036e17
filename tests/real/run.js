// `npm run test:systems -- <folder of systems> [Playwright's own arguments]`.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { systemsIn } from "./systems.js";

const [given, ...rest] = process.argv.slice(2);
const folder = given && resolve(process.env.INIT_CWD ?? ".", given);

if (!folder || systemsIn(folder).length === 0) {
  if (folder) console.error(`No folder within ${folder} has a system.json.`);
  console.error(
    "Give a folder of game systems, such as Foundry's Data/systems:\n  npm run test:systems -- <folder>",
  );
  process.exit(1);
}

const playwright = createRequire(import.meta.url).resolve("@playwright/test/cli");
const command = [playwright, "test", "--config", join(import.meta.dirname, "config.js"), ...rest];
const env = { ...process.env, REFEREE_KIT_SYSTEMS: folder };
process.exitCode = spawnSync(process.execPath, command, { stdio: "inherit", env }).status ?? 1;
