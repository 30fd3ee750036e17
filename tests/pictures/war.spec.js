import { pressAndWait, test, expect } from "../e2e/support/table.js";
import { nextUntil, openFord, ordersFor, seedDice, showTab } from "../e2e/war/battle.js";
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
  /*TMP*/
  for (const t of ["Armies","Troop types","Heroes"]) { await showTab(tracker,t); if (t=="Armies") await pressAndWait(tracker,/^Militia 1/); if (t=="Troop types") await pressAndWait(tracker,"Archers"); await gm.page.screenshot({path:`/tmp/war-${t[0]}.png`}); }
  const ada = await table.join("ada",{colorScheme:"light"}); await openFord(ada); await ada.page.screenshot({path:"/tmp/war-P.png"});
  await showTab(tracker,"Forecast"); await pressAndWait(tracker,"Run the forecast"); await expect(tracker).toContainText("300 of 300",{timeout:30000}); await gm.page.screenshot({path:"/tmp/war-F.png"});
  /*END*/
  await pressAndWait(tracker, "Play it out");
  await picture(tracker, "war-report");
});
