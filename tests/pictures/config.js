// `npm run pictures`: takes the manual's pictures from the running module.
import config from "../../playwright.config.js";

export default {
  ...config,
  testDir: ".",
  outputDir: "../../test-results",
  projects: [{ name: "pictures", use: { generation: 14 } }],
};
