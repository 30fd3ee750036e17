import { holdings, isSettled } from "../encumbrance/load.js";
import { BRAM, expect, MIRA, pressAndWait, test, USERS } from "../support/table.js";
import { loadSavedWorld } from "../tour/saved-world.js";
import { closeAll, drawn, kitPages, openPage } from "../tour/windows.js";

/** And two that start-up clears away: a transfer of goods that was cut off, and a self-check's cards. */
const KINDS_OF_RECORD = 65;
const PAGE_TYPES = 9;

test.use({ system: "ose" });

const cardsIn = (table) => table.world.data.messages.filter(({ flags }) => flags["referee-kit"]?.kind);
const cardOf = ({ page }, { _id }) => page.locator(`#chat [data-message-id="${_id}"]`);

test("a world of the first format opens whole, and is not rewritten @once", async ({ table }) => {
  loadSavedWorld(table);
  const [before, goods] = [structuredClone(table.world.data), holdings(table)];
  expect(isSettled(table)).toBe(false);
  const [gm, ben] = await table.joinAll("gm", "ben");
  await expect.poll(() => isSettled(table)).toBe(true);
  expect(holdings(table)).toEqual(goods);

  async function openEverything(seat) {
    const isFor = ({ whisper }) => seat === gm || whisper.length === 0 || whisper.includes(USERS.ben._id);
    for (const card of cardsIn(table).filter(isFor)) {
      await cardOf(seat, card).scrollIntoViewIfNeeded();
      await drawn(cardOf(seat, card));
    }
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

  const butForThoseTwo = ({ actors, users, messages, ...world }) => ({
    ...world,
    messages: messages.filter(({ flags }) => flags["referee-kit"]?.kind !== "probe"),
    users: users
      .filter(({ _id }) => _id !== USERS.gm._id)
      .map(({ flags, ...user }) => ({ ...user, flags: { ...flags["referee-kit"], unfinished: undefined } })),
    actors: actors.filter(({ name }) => name !== BRAM && name !== MIRA),
  });
  expect(butForThoseTwo(table.world.data)).toEqual(butForThoseTwo(before));
});
