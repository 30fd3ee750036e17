// `npm run release -- <address>`: the zip and manifest to upload, for the address where both will be.
// With `--tag`, the address is a GitHub repository's, and they are for that tag's release.
import { unzipSync, zipSync } from "fflate";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";

const dist = join(import.meta.dirname, "../dist");
const { values, positionals } = parseArgs({ options: { tag: { type: "string" } }, allowPositionals: true });
const { tag } = values;
const [address = "", folder = join(dist, "release")] = positionals;

if (!/^https?:\/\/[^\s?#]+$/.test(address) || !URL.canParse(address)) {
  console.error(
    "Give the web address of the folder that will hold both files:\n  npm run release -- https://example.org/referee-kit",
  );
  process.exit(2);
}

const base = address.replace(/\/(module\.json)?$/, "");
const built = JSON.parse(await readFile(join(dist, "referee-kit/module.json"), "utf8"));
if (tag !== undefined && tag !== `v${built.version}`) {
  console.error(`The tag is ${tag}, but package.json says ${built.version}. Tag it v${built.version}.`);
  process.exit(2);
}

const zipName = `referee-kit-${built.version}.zip`;
// Foundry looks for updates at the manifest's address, so that one has no version in it.
const links = tag
  ? {
      url: base,
      manifest: `${base}/releases/latest/download/module.json`,
      download: `${base}/releases/download/${tag}/${zipName}`,
      bugs: `${base}/issues`,
      changelog: `${base}/blob/${tag}/CHANGELOG.md`,
    }
  : { manifest: `${base}/module.json`, download: `${base}/${zipName}` };
const manifest = JSON.stringify({ ...built, ...links }, null, 2);
const files = {
  ...unzipSync(await readFile(join(dist, "referee-kit.zip"))),
  "module.json": Buffer.from(manifest),
};

await mkdir(folder, { recursive: true });
await writeFile(join(folder, "module.json"), manifest);
await writeFile(join(folder, zipName), zipSync(files));
console.log(
  `Upload both files in ${folder} to ${tag ? `the release ${tag}` : `${base}/`}\nGMs then install from ${links.manifest}`,
);
