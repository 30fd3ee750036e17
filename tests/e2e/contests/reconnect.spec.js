import { expect, MIRA, test } from "../support/table.js";
import { move, movesMade, startContest, throwAt } from "./contest.js";

test("a GM who reconnects carries on, unless moves were made meanwhile", async ({ table }) => {
  const [gm, ada] = await table.joinAll("gm", "ada");
  const players = ada.page.locator("#players");
  async function away(meanwhile) {
    await gm.page.evaluate(() => void game.socket.disconnect());
    await expect(players).not.toContainText("Gamemaster");
    await meanwhile?.();
    await gm.page.evaluate(() => void game.socket.connect());
    await expect(players).toContainText("Gamemaster");
  }
  await startContest(gm, "Javelin", [MIRA]);
  await away();
  await move(ada, throwAt(7));

  await away(async () => {
    await table.join("assistant");
    await move(ada, throwAt(8));
  });
  await expect(gm.notices).toContainText("may have missed changes");
  // Had the outdated tab answered this, it would have written over the second throw.
  const third = move(ada, throwAt(9));
  await expect.poll(() => gm.received.join()).toContain('"amount":9');
  await gm.reload();
  await third;
  expect(movesMade(table).map(({ move }) => move.amount)).toEqual([7, 8, 9]);
});

test("a tab that drops out between two quick writes is told that it missed one @once", async ({ table }) => {
  const [gm, ada] = await table.joinAll("gm", "ada");
  await ada.page.evaluate(() => {
    Hooks.on("updateActor", ({ name }) => name === "Seen" && game.socket.disconnect());
  });
  // All to one actor, so that only what they changed tells them apart.
  await gm.page.evaluate(async () => {
    for (const name of ["A", "B", "C", "D", "E", "Seen", "Lost"])
      await game.actors.contents[0].update({ name });
  });
  await ada.page.waitForFunction(() => !game.socket.connected);
  await ada.page.evaluate(() => void game.socket.connect());
  await expect(ada.notices).toContainText("may have missed changes");
});

test("a long absence counts as missing something, since nobody may be left to say @once", async ({
  table,
}) => {
  const gm = await table.join("gm");
  const settings = await gm.home("Settings");
  await gm.page.evaluate(() => void game.socket.disconnect());
  await gm.page.clock.setSystemTime(Date.now() + 120_000);
  await gm.page.evaluate(() => void game.socket.connect());
  await expect(gm.notices).toContainText("may have missed changes");
  await settings.getByRole("checkbox", { name: /^Downtime/ }).click();
  await expect(gm.notices.getByText("may have missed changes")).toHaveCount(2);
  expect(table.writes).toEqual([]);
});
