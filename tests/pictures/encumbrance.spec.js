import { openParty, presetItems, presetStash, STASH } from "../e2e/encumbrance/load.js";
import { BRAM, expect, press, SEFA, storedActor, test } from "../e2e/support/table.js";
import { picture } from "./picture.js";

test.use({ system: "swords-wizardry" });

test("encumbrance", async ({ table }) => {
  presetStash(table, "container");
  presetItems(table, BRAM, [{ name: "Jade Idol", type: "item", system: { weight: 18, gp: 250 } }]);
  Object.assign(storedActor(table, SEFA).system.treasure, { cp: 700 });
  Object.assign(storedActor(table, STASH).system.treasure, { gp: 400, cp: 2500 });
  const gm = await table.join("gm");
  const window = await openParty(gm);
  await press(window, "Share the load");
  await expect(window).toContainText("The pace would be");
  await picture(window, "encumbrance-party");
  await press(window, "Divide this hoard");
  await expect(window).toContainText("Best left behind");
  await picture(window, "encumbrance-hoard");
});
