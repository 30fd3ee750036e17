import { strFromU8, unzipSync } from "fflate";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const release = (...args) =>
  spawnSync(process.execPath, [join(import.meta.dirname, "../../tools/release.js"), ...args]);

test("a release's manifest names its own zip, and is the one inside it", () => {
  const folder = mkdtempSync(join(tmpdir(), "referee-kit-release-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  expect(release("https://example.org/kit/", folder).status).toBe(0);
  const manifest = JSON.parse(readFileSync(join(folder, "module.json"), "utf8"));
  const zipName = `referee-kit-${manifest.version}.zip`;
  expect(manifest).toMatchObject({
    manifest: "https://example.org/kit/module.json",
    download: `https://example.org/kit/${zipName}`,
  });
  expect(JSON.parse(strFromU8(unzipSync(readFileSync(join(folder, zipName)))["module.json"]))).toEqual(
    manifest,
  );
});

test("a tag's release takes its links from the repository, and the tag must be the version", () => {
  const folder = mkdtempSync(join(tmpdir(), "referee-kit-release-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { version } = JSON.parse(readFileSync(join(import.meta.dirname, "../../package.json"), "utf8"));
  const url = "https://example.org/ann/kit";
  expect(release(url, folder, "--tag", "v0.0.1").status).toBe(2);
  expect(release(url, folder, "--tag", `v${version}`).status).toBe(0);
  const manifest = JSON.parse(readFileSync(join(folder, "module.json"), "utf8"));
  expect(manifest).toMatchObject({
    url,
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/v${version}/referee-kit-${version}.zip`,
    bugs: `${url}/issues`,
    changelog: `${url}/blob/v${version}/CHANGELOG.md`,
  });
  expect(manifest.flags?.hotReload).toBeUndefined();
});

test("a release needs a web address", () => {
  expect([release().status, release("example.org/kit").status]).toEqual([2, 2]);
});
