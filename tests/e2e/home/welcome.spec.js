import { buttonIn, expect, press, test } from "../support/table.js";

test.use({ firstRun: true });

test("a new GM is welcomed once, and finds the manual", async ({ table }) => {
  const [gm, ada] = await table.joinAll("gm", "ada");
  const welcome = gm.window("welcome");
  await expect(welcome.getByRole("checkbox", { name: /^Contests/ })).toBeChecked();
  await gm.expectAccessible();
  await press(welcome, "Manual");
  const manual = gm.page.locator(".journal-entry");
  await manual.getByText("the game systems that it knows", { exact: true }).click();
  await expect(manual.getByRole("heading", { name: "Game systems" })).toBeVisible();
  await press(manual, "Contests");
  await expect(manual.getByRole("img", { name: "A javelin card" })).toHaveJSProperty("naturalWidth", 300);

  await expect.poll(() => table.world.data.settings).toHaveLength(1);
  await gm.reload();
  await expect(buttonIn(await gm.home(), "Manual")).toBeVisible();
  for (const seat of [gm, ada]) await expect(seat.window("welcome")).toHaveCount(0);
});
