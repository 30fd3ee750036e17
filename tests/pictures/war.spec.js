import { pressAndWait, test } from "../e2e/support/table.js";
import { musterCase, nextUntil, openFord, ordersFor, seedDice } from "../e2e/war/battle.js";
import { picture } from "./picture.js";

test("war", async ({ table }) => {
  const gm = await table.join("gm");
  await seedDice(gm);
  const tracker = await openFord(gm);
  await pressAndWait(tracker, "Begin the battle");
  await nextUntil(tracker, /Round 4.*Action phase of Pikemen/s);
  await picture(tracker, "war-tracker");
  await pressAndWait(ordersFor(tracker, "Pikemen 1"), "Stages");
  await tracker.locator(".rk-war-stages").scrollIntoViewIfNeeded();
  await picture(tracker, "war-stages");
  await pressAndWait(tracker, "Play it out");
  await picture(tracker, "war-report");
  await musterCase(gm, tracker, "5e-pit-lurker", ({ items }) => {
    items[0].system.description.value += "<p>If both hooks hit, it can also make a maw attack.</p>";
    items.push({ name: "Ambusher", type: "feat" });
  });
  await picture(tracker, "war-troop");
});
