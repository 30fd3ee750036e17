import { test as base, expect } from "../support.js";
import { factsOf } from "./facts.js";

export const test = base.extend({
  async facts({ system }, use) {
    test.skip(!factsOf(system), "These specs know nothing of this system's sheets.");
    await use(factsOf(system));
  },
  otherModule: ({ facts }, use) => use(facts.otherModule),
});

/** An actor's own sheet, whichever generation of application it is. */
export async function openSheet(seat, name) {
  await (await seat.sidebar("Actors")).getByRole("button", { name, exact: true }).click();
  await seat.sidebar("Chat");
  const sheet = seat.page.locator('body > [id*="-Actor-"]:not(.rk-window)');
  await expect(sheet).toBeVisible();
  return sheet;
}

/** Another window may lie over its button. */
export const closeSheet = async (sheet) => {
  await sheet
    .locator(".window-header")
    .getByRole("button", { name: /^\W*Close/ })
    .dispatchEvent("click", { button: 0 });
  await expect(sheet).toHaveCount(0);
};

/** The hit points under a token, which the practice table takes from the system's prepared actor. */
export const hitPoints = async (seat, name) =>
  (await seat.token(name).locator("small").innerText()).split(" / ").map(Number);

/** How many of a thing an actor has, by the system's own prepared items. */
export const countOf = (seat, name, thing) =>
  seat.macro(
    (_, [name, thing]) =>
      game.actors
        .getName(name)
        .items.filter((item) => item.name === thing)
        .reduce((sum, { system: { quantity } }) => sum + (quantity.value ?? quantity), 0),
    [name, thing],
  );
