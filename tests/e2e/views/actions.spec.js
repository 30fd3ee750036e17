import { expect, test } from "../support/table.js";

test("an action that the view lacks is an error @once", async ({ table }) => {
  const gm = await table.join("gm");
  await gm.home("Party");
  await gm.page.locator("[data-rk-click=manual]").evaluate((button) => {
    button.dataset.rkClick = "toString";
    button.click();
  });
  await expect.poll(() => table.errors.join()).toContain('has no action "toString"');
  table.errors.length = 0;
});
