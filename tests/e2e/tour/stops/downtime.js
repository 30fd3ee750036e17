import { expect, SEFA, VANE } from "../../support/table.js";

export async function downtime(tour) {
  const { gm, player } = tour;
  for (const visitor of tour.both) {
    const window = await visitor.fromMenu(SEFA, "Downtime");
    await visitor.press(window, "tab", { tab: "grimoire" });
    const offer = await visitor.fromButton(window, "scribe");
    if (visitor === gm) await gm.press(offer, "start");
    else await player.fromButton(window, "read");
  }
  await player.panel("downtime");
  await player.journal("settlement");
  await gm.fromButton(await gm.journal("settlement"), "levy");
  await gm.journal("settlement", { mode: "edit" });
  await gm.fromButton(await gm.panel("downtime"), "editRecipe");
  await gm.page.evaluate(async () => void (await Item.create({ name: "Lute", type: "item" })));
  const recipe = gm.seat.window("downtime-recipe");
  await recipe.locator('[data-rk-field="check"]').selectOption("chance");
  await recipe.locator('[data-rk-field="name"]').fill("Carving");
  const finder = await gm.fromButton(recipe, "find");
  await finder.getByRole("textbox").fill("lut");
  await gm.look("a found item", finder);
  await gm.press(finder, "take");
  await gm.press(recipe, "save");
  await expect(await gm.fromButton(gm.seat.window("home"), "editRecipe")).toContainText("Lute");
  await gm.fromMenu(VANE, "Loot its grimoire");
}
