// Every spec here runs once for each real system and generation. It has the fixtures of the browser tests, with the
// system's id in `system`, and skips itself on a system that it is not about.
import { defineConfig } from "@playwright/test";
import browserTests from "../../playwright.config.js";
import { systemsIn } from "./systems.js";

export default defineConfig({
  ...browserTests,
  testDir: ".",
  outputDir: "../../test-results/real",
  // A real system takes longer to load than its imitation.
  workers: 2,
  use: { ...browserTests.use, actionTimeout: 60_000 },
  projects: systemsIn(process.env.REFEREE_KIT_SYSTEMS).flatMap(({ generations, ...system }) =>
    generations.map((generation) => ({
      name: `${system.system}-v${generation}`,
      use: { ...system, generation },
      grepInvert: generation === generations.at(-1) ? undefined : /@once/,
    })),
  ),
});
