import { editWren, responseField, storedRows, topicField, WRENS_PAGE } from "../conversations/matrix.js";
import { expect, press, test } from "../support/table.js";

const goOffline = ({ page }) => page.evaluate(() => void game.socket.disconnect());
const comeBack = ({ page }) => page.evaluate(() => void game.socket.connect());
const kept = ({ page }) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".unsaved.")));
const expectMarked = (field) => expect(field).toHaveAccessibleDescription("Not saved yet");

test("a matrix keeps what was typed through a lost connection and a reload @once", async ({ table }) => {
  const [gm, assistant] = await table.joinAll("gm", "assistant");
  const name = await gm.page.evaluate((uuid) => foundry.utils.fromUuidSync(uuid).name, WRENS_PAGE);
  const rows = () => storedRows(table, name);
  let editor = await editWren(gm);

  await test.step("it is marked, and saved on reconnection", async () => {
    await goOffline(gm);
    await responseField(editor, 1).fill("Who goes there?");
    await expectMarked(responseField(editor, 1));
    await expect(editor).toContainText("is not saved yet");
    await gm.expectAccessible();
    await comeBack(gm);
    await expect.poll(() => rows()[0].response).toBe("Who goes there?");
    await expect(editor.locator(".rk-unsaved, .rk-unsaved-note")).toHaveCount(0);
  });

  await test.step("a new name survives with the caret still in it", async () => {
    await press(editor, /^Add/);
    await expect(editor.locator("[data-column=topic]").last()).toBeFocused();
    await gm.page.keyboard.type("Smugglers");
    await gm.reload();
    await expect(gm.notices).toContainText(`Something that you typed in ${name} is not saved yet`);
    editor = await editWren(gm);
    await expect.poll(() => rows().at(-1).topic).toBe("Smugglers");
  });

  await test.step("what another GM wrote meanwhile is kept, and the draft is not shown to them", async () => {
    await goOffline(gm);
    await responseField(editor, 1).fill("Halt!");
    await responseField(await editWren(assistant), 1).fill("Welcome, friend.");
    await expect.poll(() => rows()[0].response).toBe("Welcome, friend.");
    const sameBrowser = await table.join("assistant", { beside: gm });
    await expect(responseField(await editWren(sameBrowser), 1)).toHaveValue("Welcome, friend.");
    await expect(sameBrowser.notices).not.toContainText("not saved");
    await gm.reload();
    await expect(topicField(await editWren(gm), 1)).toBeVisible();
    await expect.poll(() => rows()[0].response).toMatch(/^Halt!\n\[note: .*Welcome, friend\./);
    await expect.poll(() => kept(gm)).toEqual([]);
  });
});

test("so does any other field, which never overwrites another's text unasked @once", async ({ table }) => {
  const [gm, assistant] = await table.joinAll("gm", "assistant");
  const stored = () => table.world.data.settings.find(({ key }) => key === "referee-kit.testDice")?.value;
  const diceOf = async (seat) => (await seat.home("Settings")).locator("[data-rk-field=testDice]");
  const home = gm.window("home");
  let dice = await diceOf(gm);
  async function typeOffline(text) {
    await goOffline(gm);
    await dice.fill(text);
    await dice.press("Enter");
    await expect(home).toContainText("is not saved yet");
    await expectMarked(dice);
  }

  await typeOffline("2d6");
  await comeBack(gm);
  await expect.poll(stored).toBe('"2d6"');
  await expect(home.locator(".rk-unsaved, .rk-unsaved-note")).toHaveCount(0);

  await dice.fill("3d6");
  await gm.reload();
  dice = await diceOf(gm);
  await expect.poll(stored).toBe('"3d6"');

  await typeOffline("4d6");
  await assistant.page.evaluate(() => game.settings.set("referee-kit", "testDice", "2d10"));
  await comeBack(gm);
  await expect(home.locator("blockquote")).toHaveText("4d6");
  await expect(dice).toHaveValue("2d10");
  await gm.expectAccessible();
  await gm.reload();
  dice = await diceOf(gm);
  await expect(home.locator("blockquote")).toHaveText("4d6");
  expect(stored()).toBe('"2d10"');
  await press(home, "Use mine instead");
  await expect.poll(stored).toBe('"4d6"');
  await expect.poll(() => kept(gm)).toEqual([]);

  await test.step("a form comes back after a reload, and is not sent", async () => {
    const battle = async () => (await gm.home("War")).locator("[data-rk-field=name]");
    await (await battle()).fill("The long siege");
    const writes = table.writes.length;
    await gm.reload();
    await expect(await battle()).toHaveValue("The long siege");
    await expectMarked(home.locator("[data-rk-field=name]"));
    expect(table.writes).toHaveLength(writes);
  });
});
