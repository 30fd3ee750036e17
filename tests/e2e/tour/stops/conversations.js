import { WREN } from "../../support/table.js";

const MANY = Array.from({ length: 30 }, (_, i) => `Rumour ${i + 1}\tAsk about the [[mill]] or the [[weir]].`);
const PASTED = [...MANY, "Ferry\tIt sank.", "A line with no response"].join("\n");

export async function conversations(tour) {
  const { gm, player } = tour;
  await player.panel("conversations");
  await player.journal("matrix");
  const page = await gm.fromButton(await gm.panel("conversations"), "open");
  const preview = await gm.fromButton(await gm.fromButton(page, "edit"), "import");
  await preview.locator("textarea").fill(PASTED);
  await preview.locator("table").waitFor();
  await gm.look("import's preview", preview);

  const play = await gm.fromMenu(WREN, "Talk");
  await play.locator("[data-rk-input=search]").fill("reeve");
  await play.locator('[data-rk-click="callForTest"]').waitFor();
  await gm.look("a topic", play);
  await tour.readNew("test", () => gm.press(play, "callForTest"));
  await tour.readNew("words", () => gm.press(play, "say"));
  await gm.fromButton(play, "end");

  const opening = await gm.fromMenu(WREN, "Opening roll");
  await tour.readNew("opening roll", () => gm.press(opening, "ask"));
}
