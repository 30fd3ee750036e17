import { defineConfig } from "@playwright/test";
import { findBrowser } from "./tools/browser.js";

export default defineConfig({
  testDir: "tests/e2e",
  testMatch: "**/*.spec.js",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  // Generous, because these only decide how long a failure takes to show.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1366, height: 768 },
    colorScheme: "dark",
    launchOptions: { executablePath: findBrowser(), args: ["--disable-gpu"] },
  },
  projects: [
    // A test tagged @once touches nothing that differs between the generations.
    { name: "v13", use: { generation: 13 }, grepInvert: /@once/ },
    { name: "v14", use: { generation: 14 } },
  ],
});
