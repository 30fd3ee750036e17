import { BRAM } from "../../support/table.js";

export async function home(tour) {
  const { gm } = tour;
  for (const visitor of tour.both) {
    await visitor.look("token menu", await visitor.menu(BRAM));
    await visitor.panel("party");
  }
  for (const id of ["values", "settings", "backup", "selfCheck"]) await gm.panel(id);

  const check = await gm.home("selfCheck");
  await gm.press(check, "run");
  await gm.look("self-check's results", check);

  await gm.page.evaluate(() => game.settings.set("referee-kit", "welcomed", ""));
  await gm.seat.reload();
  await gm.look("welcome", gm.seat.window("welcome"));
}
