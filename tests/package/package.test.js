// The packed package, used from outside the checkout.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { usualFolders } from "../../tools/install.js";

const root = join(import.meta.dirname, "../..");
const home = mkdtempSync(join(tmpdir(), "referee-kit-consumer-"));
const installed = join(home, "node_modules/referee-kit");
const env = {
  ...process.env,
  HOME: home,
  USERPROFILE: home,
  LOCALAPPDATA: home,
  XDG_DATA_HOME: join(home, "share"),
};
const node = (...args) => spawnSync(process.execPath, args, { cwd: home, env, encoding: "utf8" });
const cli = (...args) => node(join(installed, "tools/cli.js"), ...args);

beforeAll(() => {
  // Only the files that `npm pack` would ship, without the rebuild and without the network.
  const listing = execFileSync("npm pack --dry-run --json --ignore-scripts", {
    cwd: root,
    shell: true,
    encoding: "utf8",
  });
  const [{ files }] = Object.values(JSON.parse(listing.slice(listing.search(/^[[{]/m))));
  for (const { path } of files) cpSync(join(root, path), join(installed, path));
  cpSync(join(root, "node_modules/valibot"), join(home, "node_modules/valibot"), { recursive: true });
});
afterAll(() => rmSync(home, { recursive: true }));

test("referee-kit/rules imports, and refuses in English", () => {
  const script = `import { odds } from "referee-kit/rules";
    console.log(odds("1d4").get(2));
    try { odds("2000d6") } catch (error) { console.log(error.message) }`;
  expect(node("--input-type=module", "--eval", script).stdout).toBe(
    "0.25\nA formula can have at most 1000 dice.\n",
  );
});

test("its types hold in a strict project that knows no Foundry", () => {
  const program = `import { adviseArchery, odds } from "referee-kit/rules";
    export const chance: number | undefined = odds("3d6").get(10);
    export const { ticks }: { ticks: number } = adviseArchery({ test: "1d20", skill: 5, targets: [10], streak: 0 });
    // @ts-expect-error A skill is a number.
    adviseArchery({ test: "1d20", skill: "5", targets: [10] });`;
  writeFileSync(join(home, "use.mts"), program);
  const { stdout, status } = node(
    join(root, "node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "use.mts",
  );
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

test("install replaces an older copy, given the folder that holds Data or Data itself", () => {
  const target = join(home, "My Foundry/Data/modules/referee-kit");
  mkdirSync(target, { recursive: true });
  writeFileSync(join(target, "stale.js"), "");
  for (const given of ["My Foundry", "My Foundry/Data"]) expect(cli("install", given).status).toBe(0);
  expect(readdirSync(target)).toEqual(readdirSync(join(root, "dist/referee-kit")));
  expect(readdirSync(join(target, ".."))).toEqual(["referee-kit"]);

  mkdirSync(join(target, ".git"));
  expect(cli("install", "My Foundry")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("was left alone"),
  });
});

test("install finds the usual place, follows its options, and makes up no folder", () => {
  expect(cli("install", "nowhere")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no "Data" folder'),
  });
  expect(existsSync(join(home, "nowhere"))).toBe(false);

  const [usual] = usualFolders(process.platform, env, home);
  for (const folder of [join(usual, "Config"), join(home, "moved/Data")])
    mkdirSync(folder, { recursive: true });
  writeFileSync(join(usual, "Config/options.json"), JSON.stringify({ dataPath: join(home, "moved") }));
  expect(cli("install").status).toBe(0);
  expect(existsSync(join(home, "moved/Data/modules/referee-kit/module.json"))).toBe(true);
});
