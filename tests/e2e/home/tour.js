import axe from "axe-core";
import { expect } from "../support/table.js";

const VIEW = "referee-kit-view";
const TABS = '[data-rk-click="tab"], [data-rk-click="switch"], [data-rk-click="show"][data-tab]';

/** Makes every word of the kit's half as long again, as a translation might. */
export async function lengthenStrings({ page }) {
  const longer = (text) =>
    text.replace(/\{[^}]*\}|<[^>]*>|(\p{L}+)/gu, (all, word) =>
      word ? word + word.slice(-Math.ceil(word.length / 2)).toLowerCase() : all,
    );
  await page.route("**/referee-kit/lang/en.json", async (route) => {
    const text = await (await route.fetch()).text();
    const json = JSON.parse(text, (_, value) => (typeof value === "string" ? longer(value) : value));
    await route.fulfill({ json });
  });
}

/** Waits for every view in a card or a window. One that failed to draw holds nothing but an alert. */
export async function drawn(scope, fairRefusal) {
  await scope.locator(VIEW).first().waitFor({ state: "attached" });
  await scope
    .page()
    .waitForFunction((view) => !document.querySelector(`${view}:is(:empty, [aria-busy])`), VIEW);
  const alerts = await scope.locator(`${VIEW} > [role=alert]:only-child`).allTextContents();
  expect(alerts.filter((text) => text !== fairRefusal)).toEqual([]);
}

/** axe reads the whole page each time, and the log is most of it. */
export const emptyChat = ({ page }) =>
  page.locator("#chat .chat-log").evaluate((log) => log.replaceChildren());

export const kitPages = ({ page }) =>
  page.evaluate(() =>
    game.journal.contents
      .flatMap(({ pages }) => pages.contents)
      .filter((one) => one.type.startsWith("referee-kit.") && one.testUserPermission(game.user, "OBSERVER"))
      .map(({ uuid, type }) => ({ uuid, type })),
  );

export const closeAll = ({ page }) =>
  page.evaluate(async () => {
    const windows = [...foundry.applications.instances.values()].filter(({ element }) =>
      element?.querySelector(".window-header"),
    );
    await Promise.all(windows.map((window) => window.close({ animate: false })));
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

/** Runs in the page. The innermost things that are wider than their box, and a window that is off the screen. */
function spillsIn(frame) {
  const mayBeWider = (element) =>
    element.matches("input, select, textarea") ||
    element.closest("svg, .rk-web") ||
    element.clientWidth <= 1 ||
    getComputedStyle(element).textOverflow === "ellipsis";
  const wide = [
    frame,
    ...frame.querySelectorAll(".window-content, referee-kit-view, referee-kit-view *"),
  ].filter((element) => element.scrollWidth > element.clientWidth + 1 && !mayBeWider(element));
  const spills = wide
    .filter((outer) => !wide.some((inner) => inner !== outer && outer.contains(inner)))
    .map(
      (one) =>
        `${one.scrollWidth - one.clientWidth} px too wide: ${one.outerHTML.replace(/\s+/g, " ").slice(0, 160)}`,
    );
  const { left, top, right, bottom } = frame.getBoundingClientRect();
  const isOff = left < 0 || right > innerWidth + 1 || top < 0 || bottom > innerHeight + 1;
  return isOff && !frame.closest("#chat") ? [...spills, "off the screen"] : spills;
}

/** Runs in the page. Only colours differ between the themes, and the chat log has but one. */
async function violationsIn(frame) {
  const views = [...frame.querySelectorAll("referee-kit-view:not(referee-kit-view *)")];
  const run = async (options) =>
    (await window.axe.run(views, { resultTypes: ["violations"], ...options })).violations;
  const swapTheme = () =>
    ["theme-light", "theme-dark"].forEach((theme) => document.body.classList.toggle(theme));
  const found = await run();
  if (!frame.closest("#chat")) {
    swapTheme();
    found.push(...(await run({ runOnly: ["color-contrast"] })));
    swapTheme();
  }
  return found.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
  );
}

/** Looks over cards and windows with their folds open, and keeps a list of what is wrong. */
export class Tour {
  faults = [];

  static async begin({ page }) {
    await page.evaluate(axe.source);
    return new Tour();
  }

  async look(name, frame) {
    await drawn(frame);
    await frame.evaluate(async (element) => {
      for (const fold of element.querySelectorAll("details")) fold.open = true;
      await new Promise(requestAnimationFrame);
    });
    await drawn(frame);
    const faults = [...(await frame.evaluate(spillsIn)), ...(await frame.evaluate(violationsIn))];
    this.faults.push(...faults.map((fault) => `${name}: ${fault}`));
  }

  /** Each tab, and each tab inside it. */
  async lookThrough(name, frame, outerTabs = 0) {
    await drawn(frame);
    const tabs = frame.locator(TABS);
    const ids = await tabs.evaluateAll(
      (all, first) =>
        all
          .filter(({ parentElement }) => parentElement === all[first]?.parentElement)
          .map(({ dataset }) => dataset.section ?? dataset.tab ?? dataset.to),
      outerTabs,
    );
    if (ids.length === 0) return this.look(name, frame);
    for (const [i, id] of ids.entries()) {
      await tabs.nth(outerTabs + i).click();
      await this.lookThrough(`${name}, ${id}`, frame, outerTabs + ids.length);
    }
  }
}
