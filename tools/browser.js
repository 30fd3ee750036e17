// Finds a Chromium for the browser tests. Run by itself, it installs one if there is none.
import { chromium } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";

// The headless shell comes first, since it runs the tests in little over half the time.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
];
const PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:/Program Files/Google/Chrome/Application/chrome.exe",
  "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
];

export function findBrowser() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return (
    process.env.CHROMIUM ?? [...onPath, chromium.executablePath(), ...PLACES].find((path) => existsSync(path))
  );
}

/** @type {(command: string, ...args: string[]) => boolean} */
const run = (command, ...args) =>
  spawnSync(command, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } })
    .status === 0;

function installBrowser() {
  // As root, which is to say in a container, Debian's package also brings the libraries that a download would lack.
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    if (run("apt-get", "update", "-qq")) run("apt-get", "install", "-y", "-qq", "chromium-headless-shell");
  }
  if (!findBrowser())
    run(
      process.execPath,
      createRequire(import.meta.url).resolve("@playwright/test/cli"),
      "install",
      "chromium",
    );
}

if (process.argv[1] === import.meta.filename && !findBrowser()) {
  installBrowser();
  if (!findBrowser()) {
    console.error(
      "No browser could be found or installed. Install Chromium or Chrome, or set CHROMIUM to the path of one.",
    );
    process.exitCode = 1;
  }
}
