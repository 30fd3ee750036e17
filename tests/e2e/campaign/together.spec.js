import { move, startContest, throwAt } from "../contests/contest.js";
import { openParty } from "../encumbrance/load.js";
import { closeWindow, expect, MIRA, press, pressAndWait, test } from "../support/table.js";
import { nextUntil, openFord, ordersFor, seedDice, showTab } from "../war/battle.js";
import { addRegion, book, choice, enter, logged, saved } from "./book.js";

async function pinRain(home, date, rain) {
  await press(home, new RegExp(`^${date}`));
  const editor = home.getByRole("region", { name: `${date}, year 0` });
  await choice(editor, "Event").selectOption("");
  for (const [name, text] of [
    ["High (°C)", "14"],
    ["Low (°C)", "9"],
    ["Wind (km/h)", "5"],
    ["Rain (mm)", rain],
    [/^Your own/, `Pinned on ${date}`],
  ])
    await enter(editor, name, text);
}

test("rain bears on the battle and the march, and the log follows play and undo @once", async ({ table }) => {
  const gm = await table.join("gm");
  await seedDice(gm);
  await gm.switchOn("campaign");
  const home = await book(gm, "Weather");
  await addRegion(home, "The Fens", "oceanic");
  await pinRain(home, "1 January", "22");
  await pinRain(home, "2 January", "0");
  await saved(table, "Pinned on 2 January");
  await closeWindow(home);

  await test.step("archers shoot worse, and the battle is in the log while it stays ended", async () => {
    const tracker = await openFord(gm);
    await pressAndWait(tracker, "Begin the battle");
    await nextUntil(tracker, /Action phase of .*Archers/);
    await pressAndWait(ordersFor(tracker, "Archers 1"), "Stages");
    await expect(ordersFor(tracker, "Archers 1")).toContainText("weather −2");
    await showTab(tracker, "Report");
    await pressAndWait(tracker, "End the battle here");
    await expect.poll(() => logged(table)).toEqual([expect.stringMatching(/^Holding the ford: /)]);
    await pressAndWait(tracker, /^Undo/);
    await expect.poll(() => logged(table)).toEqual([]);
    await closeWindow(tracker);
  });

  await test.step("each day of a march has its own weather", async () => {
    const pace = await openParty(gm);
    await pace.getByLabel("Way of travelling").selectOption("days");
    await pace.getByLabel("Distance").fill("100");
    await expect(pace).toContainText("18 miles a day, with Downpour −25%");
    await pressAndWait(pace, "Set out");
    await gm.loadDice(4, 1);
    await pressAndWait(pace, "On until something happens");
    await expect(pace).toContainText("42 miles of 100 miles");
    await expect(pace).not.toContainText("Downpour");
    await expect.poll(() => logged(table)).toEqual([expect.stringContaining("a wandering monster")]);
    await pressAndWait(pace, "Undo");
    await expect.poll(() => logged(table)).toEqual([]);
    await expect(pace).toContainText("Downpour");
    await closeWindow(pace);
  });

  await test.step("a contest is listed once, with the result that stands", async () => {
    await startContest(gm, "Javelin", [MIRA]);
    for (let throws = 0; throws < 3; throws++) await move(gm, throwAt(16), 11, 9, 2, 4);
    await expect.poll(() => logged(table)).toEqual([expect.stringMatching(/^Javelin.*Mira/)]);
    await pressAndWait(gm.card, "Undo");
    await expect.poll(() => logged(table)).toEqual([]);
    await move(gm, throwAt(16), 11, 12, 1, 6);
    await expect((await book(gm, "Log")).getByRole("checkbox", { name: /^Javelin/ })).toHaveCount(1);
  });
});
