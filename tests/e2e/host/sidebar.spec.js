import { expect, press, test } from "../support/table.js";

test("the sidebar starts collapsed, and a new message is a passing toast @once", async ({ table }) => {
  const gm = await table.join("gm", { collapsed: true });
  const say = (content) =>
    gm.macro(async (_, content) => void (await ChatMessage.create({ content })), content);
  await say("Who goes there?");
  await expect(gm.toasts).toContainText("Who goes there?");
  await expect(gm.card).toBeHidden();
  await expect(gm.toasts).toHaveCount(0);

  await gm.macro(async () => void (await game.messages.contents[0].update({ content: "A friend." })));
  await expect(gm.card).toContainText("A friend.");
  expect(await gm.toasts.count()).toBe(0);

  await press(gm.page.locator("#sidebar"), "Expand");
  await say("Pass, friend.");
  await expect(gm.card).toContainText("Pass, friend.");
  await expect(gm.card).toBeInViewport();
  expect(await gm.toasts.count()).toBe(0);
});
