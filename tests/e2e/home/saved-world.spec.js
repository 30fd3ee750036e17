// A world as one evening of play left it in the first format. Every later version must open it whole, so never edit it.
import { readFileSync } from "node:fs";
import { playWindowOf, WRENS_PAGE } from "../conversations/matrix.js";
import { windowOf } from "../downtime/downtime.js";
import { holdings, isSettled, openTab } from "../encumbrance/load.js";
import { BRAM, expect, MIRA, pressAndWait, SEFA, test, USERS } from "../support/table.js";
import { openFord } from "../war/battle.js";
import { closeAll, drawn, emptyChat, kitPages, lengthenStrings, openPage, Tour } from "./tour.js";

const SAVED = readFileSync(new URL("../../fixtures/format-1.json", import.meta.url), "utf8");
/** And one more, a transfer of goods that was cut off, which is gone once it has been finished. */
const KINDS_OF_RECORD = 65;
const PAGE_TYPES = 9;

test.use({ system: "ose" });
test.beforeEach(({ table }) => void Object.assign(table.world.data, JSON.parse(SAVED)));

const cardsIn = (table) => table.world.data.messages.filter(({ flags }) => flags["referee-kit"]?.kind);
const cardOf = ({ page }, { _id }) => page.locator(`#chat [data-message-id="${_id}"]`);
const firstOfEach = (things, kindOf) =>
  things.filter((thing, i) => things.findIndex((other) => kindOf(other) === kindOf(thing)) === i);

test("a world of the first format opens whole, and is not rewritten @once", async ({ table }) => {
  // So that a player has every page to open.
  for (const entry of table.world.data.journal)
    for (const shared of [entry, ...entry.pages]) shared.ownership = { default: 2 };
  const [before, goods] = [structuredClone(table.world.data), holdings(table)];
  expect(isSettled(table)).toBe(false);
  const [gm, ben] = await table.joinAll("gm", "ben");
  await expect.poll(() => isSettled(table)).toBe(true);
  expect(holdings(table)).toEqual(goods);

  async function openEverything(seat) {
    const isFor = ({ whisper }) => seat === gm || whisper.length === 0 || whisper.includes(USERS.ben._id);
    for (const card of cardsIn(table).filter(isFor)) await drawn(cardOf(seat, card));
    const pages = await kitPages(seat);
    for (const { uuid } of pages)
      await drawn(
        await openPage(seat, uuid, "view"),
        seat === ben && "The GM has not shown this to players.",
      );
    await closeAll(seat);
    await expect(seat.notices).toBeEmpty();
    return new Set(pages.map(({ type }) => type)).size;
  }
  expect(await Promise.all([gm, ben].map(openEverything))).toEqual([PAGE_TYPES, PAGE_TYPES]);

  const home = await gm.home("Self-check");
  await pressAndWait(home, "Run the self-check");
  await expect(home.locator(".rk-pass", { hasText: "Stored data" })).toContainText(
    `${KINDS_OF_RECORD} kinds`,
  );

  const butForTheTransfer = ({ actors, ...world }) => ({
    ...world,
    actors: actors.filter(({ name }) => name !== BRAM && name !== MIRA),
  });
  expect(butForTheTransfer(table.world.data)).toEqual(butForTheTransfer(before));
});

test.describe("with long strings, in light and dark, everything fits and passes axe", () => {
  async function tourAsGm(table, walk) {
    const gm = await table.join("gm");
    await expect.poll(() => isSettled(table)).toBe(true);
    await lengthenStrings(gm);
    await gm.reload();
    const tour = await Tour.begin(gm);
    await walk(gm, tour);
    expect(tour.faults).toEqual([]);
  }

  test("the home window @once", ({ table }) =>
    tourAsGm(table, async (gm, tour) => {
      await emptyChat(gm);
      await gm.macro((api) => api.home.open());
      const home = gm.window("home");
      await drawn(home);
      for (const button of await home.locator(".rk-home > nav [data-id]").all()) {
        await button.click();
        await expect(button).toHaveAttribute("aria-current", "page");
        await tour.lookThrough(await button.getAttribute("data-id"), home);
      }

      // The tour must be able to fail. The pale line is unreadable in the light theme only.
      const planted = `<p style="color: #bbb">Too pale</p><p style="width: 900px">Wide</p>`;
      await home
        .locator(".rk-title")
        .evaluate((title, html) => title.insertAdjacentHTML("afterend", html), planted);
      const probe = new Tour();
      await probe.look("planted", home);
      expect(probe.faults.join()).toMatch(/too wide.*color-contrast/s);
    }));

  test("cards, pages and the main windows @once", ({ table }) =>
    tourAsGm(table, async (gm, tour) => {
      for (const card of cardsIn(table)) {
        await cardOf(gm, card).scrollIntoViewIfNeeded();
        await tour.look(`${card.flags["referee-kit"].kind} card ${card._id}`, cardOf(gm, card));
      }
      await emptyChat(gm);
      for (const { uuid, type } of firstOfEach(await kitPages(gm), ({ type }) => type)) {
        await tour.look(`${type} page`, await openPage(gm, uuid, "view"));
        // The other types are edited where they are read.
        if (/matrix|settlement/.test(type))
          await tour.lookThrough(`${type} editor`, await openPage(gm, uuid, "edit"));
      }
      const windows = {
        async menu() {
          await gm.token(MIRA).click();
          await gm.page.keyboard.press("k");
          return gm.window("token-menu");
        },
        play: () =>
          gm.macro((api, page) => api.conversations.play(page), WRENS_PAGE).then(() => playWindowOf(gm)),
        tracker: () => openFord(gm),
        downtime: () =>
          gm
            .macro((api) => api.downtime.open(game.actors.get("actorSefa0000003")))
            .then(() => windowOf(gm, SEFA)),
        load: () => openTab(gm, BRAM),
      };
      for (const [name, open] of Object.entries(windows)) {
        await closeAll(gm);
        await tour.lookThrough(name, await open());
      }
    }));
});
