import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.js"],
    setupFiles: ["tests/support/seed.js"],
    testTimeout: 120_000,
  },
});
