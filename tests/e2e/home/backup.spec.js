import { readFileSync } from "node:fs";
import { move, standingOn, startContest, throwAt } from "../contests/contest.js";
import { expect, MIRA, press, pressAndWait, test, USERS } from "../support/table.js";

async function downloaded({ page }, work) {
  const [download] = await Promise.all([page.waitForEvent("download"), work()]);
  return readFileSync(await download.path(), "utf8");
}

const asFile = (text) => ({ name: "backup.json", mimeType: "application/json", buffer: Buffer.from(text) });
const pagesIn = ({ journal }) => journal.flatMap(({ pages }) => pages);

test("a backup brings back pages, permissions, cards and settings", async ({ table }) => {
  const [gm, ada] = await table.joinAll("gm", "ada");
  const { data } = table.world;
  await startContest(gm, "Javelin", [MIRA]);
  await move(ada, throwAt(10), 20, 1, 1, 1);
  await gm.page.evaluate(async (adaId) => {
    await game.journal.contents[1].update({ [`ownership.${adaId}`]: 2 });
    await game.actors.contents[0].update({ "flags.referee-kit.typed": '{"version":9}' });
  }, USERS.ada._id);
  const home = await gm.home("Backup");
  const saved = await downloaded(gm, () => press(home, "Download a backup"));
  const before = structuredClone(data);

  await gm.page.evaluate(async (benId) => {
    const [first, second] = game.journal.contents;
    await first.update({ [`ownership.${benId}`]: 3 });
    await first.pages.contents[0].update({ "system.rows.added": "{}" });
    await second.delete();
    await game.messages.contents[0].delete();
    await game.actors.contents[0].update({ "flags.referee-kit": { typed: "", later: "x" } });
    await game.settings.set("referee-kit", "testDice", "3d6");
  }, USERS.ben._id);

  const writes = table.writes.length;
  for (const [text, words] of [
    [saved.slice(0, -9), "cut short"],
    ["{}", "not a Referee Kit backup"],
    ['{"refereeKitBackup":2}', "a later version"],
  ]) {
    await home.getByLabel("Backup file").setInputFiles(asFile(text));
    await expect(gm.notices).toContainText(words);
  }
  await home.getByLabel("Backup file").setInputFiles(asFile(saved));
  await expect(home).toContainText("1 card");
  await gm.expectAccessible();
  expect(table.writes).toHaveLength(writes);
  expect(await downloaded(gm, () => pressAndWait(home, "Restore this backup"))).toContain("3d6");

  expect(pagesIn(data)).toEqual(pagesIn(before));
  expect(data.journal[0].ownership[USERS.ben._id]).toBe(0);
  expect(data.journal[1].ownership).toEqual(before.journal[1].ownership);
  expect(data.actors).toEqual(before.actors);
  expect(await gm.page.evaluate(() => game.settings.get("referee-kit", "testDice"))).toBe("");
  await expect(standingOn(ada, MIRA)).toContainText("16");
});

test("preparing to uninstall leaves plain pages, with secrets for the GM only", async ({ table }) => {
  const gm = await table.join("gm");
  const names = pagesIn(table.world.data).map(({ name }) => name);
  const home = await gm.home("Backup");
  await home.getByText("Prepare to uninstall").click();
  expect(await downloaded(gm, () => pressAndWait(home, /^Convert/))).toContain("referee-kit.matrix");

  const pages = pagesIn(table.world.data);
  expect(pages.map(({ name }) => name).sort()).toEqual(names.sort());
  for (const page of pages)
    expect(page).toMatchObject({ type: "text", text: { content: expect.stringMatching(/\w{3}/) } });
  expect(pages[0].ownership.default).toBe(0);
  await expect(home.getByRole("navigation")).not.toContainText("Contests");
});
