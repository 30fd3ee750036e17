import {
  beginGrimoire,
  offerOf,
  openDowntime,
  prepareWorld,
  rowOf,
  showTab,
  start,
} from "../e2e/downtime/downtime.js";
import { closeWindow, press, pressAndWait, SEFA, test, VANE } from "../e2e/support/table.js";
import { picture } from "./picture.js";

test.use({ system: "ose" });

test("downtime", async ({ table }) => {
  prepareWorld(table, { [SEFA]: 6000 });
  const [gm, cy] = await table.joinAll("gm", "cy");
  await press(await gm.tokenMenu(VANE), "Loot its grimoire");
  const loot = gm.window("downtime-loot");
  for (const [name, level] of Object.entries({ "Fire Ball": "3", Knock: "2" })) {
    await loot.getByLabel("Spell", { exact: true }).fill(name);
    await loot.getByLabel("Level").fill(level);
    await pressAndWait(loot, "Add");
  }
  await loot.getByLabel("Give it to").selectOption({ label: SEFA });
  await pressAndWait(loot, "Make it");

  const sefa = await openDowntime(cy, SEFA, "Languages");
  await sefa.getByRole("textbox", { name: "Language" }).fill("Draconic");
  await press(sefa, "Learn it");
  await start(cy);
  await beginGrimoire(cy, await showTab(sefa, "Grimoire"), "Sleep", 11);
  await sefa.getByLabel("Level 1 slot 1").selectOption("Sleep");
  await sefa.getByLabel("Level 2 slot 1").selectOption("Web");
  await pressAndWait(sefa, "Cast Web");
  await picture(sefa, "downtime-grimoire");
  await press(rowOf(sefa, "Fire Ball"), "Copy");
  await picture(offerOf(cy), "downtime-offer");
  await start(cy);

  const panel = await gm.home("Downtime");
  await gm.loadDice(9);
  await pressAndWait(panel, "A week passes");
  await closeWindow(panel);
  await picture(gm.card, "downtime-week");
});
