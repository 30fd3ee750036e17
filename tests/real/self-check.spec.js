import { join } from "node:path";
import { expect, press, test } from "./support.js";

test.use({ otherModule: join(import.meta.dirname, "../systems/basic-fantasy") });

test("the self-check passes", async ({ table }) => {
  const home = await (await table.join("gm")).home("Self-check");
  await press(home, "Run the self-check");
  const report = home.getByLabel("Text for a bug report");
  await expect(report).toHaveValue(/\[pass\] Tokens/, { timeout: 120_000 });
  expect(await report.inputValue()).not.toContain("[fail]");
});
