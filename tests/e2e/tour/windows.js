import { expect } from "../support/table.js";

/** Runs in the page. Waits for every view in a card or a window. One that failed to draw holds nothing but an alert. */
export async function failuresToDraw(frame, fairRefusal) {
  const VIEW = "referee-kit-view";
  const isWaiting = () =>
    !frame.querySelector(VIEW) || frame.querySelector(`${VIEW}:is(:empty, [aria-busy])`);
  while (frame.isConnected && isWaiting()) await new Promise(requestAnimationFrame);
  return [...frame.querySelectorAll(`${VIEW} > [role=alert]:only-child`)]
    .map(({ textContent }) => textContent)
    .filter((text) => text !== fairRefusal);
}

export async function drawn(frame, fairRefusal) {
  expect(await frame.evaluate(failuresToDraw, fairRefusal)).toEqual([]);
}

export const kitPages = ({ page }) =>
  page.evaluate(() =>
    game.journal.contents
      .flatMap(({ pages }) => pages.contents)
      .filter((one) => one.type.startsWith("referee-kit.") && one.testUserPermission(game.user, "OBSERVER"))
      .map(({ uuid, type }) => ({ uuid, type })),
  );

export const closeAll = ({ page }) =>
  page.evaluate(async () => {
    const sheets = game.actors.contents.map(({ sheet }) => sheet).filter(({ rendered }) => rendered);
    const windows = [...foundry.applications.instances.values()].filter(({ element }) =>
      element?.querySelector(".window-header"),
    );
    await Promise.all([...new Set([...sheets, ...windows])].map((one) => one.close({ animate: false })));
  });

/** Opens a page in its journal entry, or its editor, with no other window beside it. */
export async function openPage(seat, uuid, mode) {
  await closeAll(seat);
  const id = await seat.page.evaluate(
    async ([uuid, mode]) => {
      const page = foundry.utils.fromUuidSync(uuid);
      const { sheet } = mode === "edit" ? page : page.parent;
      await sheet.render({ force: true, pageId: page.id });
      return sheet.element.id;
    },
    [uuid, mode],
  );
  return seat.page.locator(`[id="${id}"]`);
}
