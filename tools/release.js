// `npm run release -- <address>`: the zip and manifest to upload, for the address where both will be.
import { unzipSync, zipSync } from "fflate";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

const dist = join(import.meta.dirname, "../dist");
const [address = "", folder = join(dist, "release")] = process.argv.slice(2);

if (!/^https?:\/\/[^\s?#]+$/.test(address) || !URL.canParse(address)) {
  console.error(
    "Give the web address of the folder that will hold both files:\n  npm run release -- https://example.org/referee-kit",
  );
  process.exit(2);
}

const base = address.replace(/\/(module\.json)?$/, "");
const built = JSON.parse(await readFile(join(dist, "referee-kit/module.json"), "utf8"));
// Foundry looks for updates at the manifest's address, so that one has no version in it.
const zipName = `referee-kit-${built.version}.zip`;
const manifest = JSON.stringify(
  { ...built, manifest: `${base}/module.json`, download: `${base}/${zipName}` },
  null,
  2,
);
const files = {
  ...unzipSync(await readFile(join(dist, "referee-kit.zip"))),
  "module.json": Buffer.from(manifest),
};

await mkdir(folder, { recursive: true });
await writeFile(join(folder, "module.json"), manifest);
await writeFile(join(folder, zipName), zipSync(files));
console.log(`Upload both files in ${folder} to ${base}/\nGMs then install from ${base}/module.json`);
