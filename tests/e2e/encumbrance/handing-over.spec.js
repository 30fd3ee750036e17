import { BRAM, expect, MIRA, storedActor, test, USERS, whileAway, WREN } from "../support/table.js";
import { holdings, isSettled, presetOptions, presetStash } from "./load.js";

const STASH_ID = "actorStash000007";

/** Bram's player hands some coins and torches to an actor. */
const give = (seat, to) =>
  seat.macro((api, to) => {
    const from = game.user.character;
    const torch = from.items.find(({ name }) => name === "Torch").id;
    return api.encumbrance.move(from, game.actors.get(to), { "coins-gp": 5, [torch]: 2 });
  }, to);

test.beforeEach(({ table }) => presetOptions(table, { announces: false }));

test("a referee who drops out in mid-transfer writes no more of it on coming back @once", async ({
  table,
}) => {
  const [all, before] = [holdings(table), holdings(table, [MIRA])];
  const [gm, ben] = await table.joinAll("gm", "ben", "assistant");
  await gm.page.evaluate(() => void Hooks.once("updateActor", () => game.socket.disconnect()));
  await give(ben, storedActor(table, MIRA)._id);
  await whileAway(gm);

  // The server answers in order, so whatever was kept for the reconnection has been written by now.
  await gm.page.evaluate(() => JournalEntry.implementation.create({ name: "Last" }).then(() => undefined));
  expect(table.writes.filter(({ userId }) => userId === USERS.gm._id).map(({ type }) => type)).toEqual([
    "Actor",
    "JournalEntry",
  ]);
  expect([isSettled(table), holdings(table), holdings(table, [MIRA]).gp]).toEqual([true, all, before.gp + 5]);
});

test("a referee who is replaced in mid-transfer leaves the rest to the new one @once", async ({ table }) => {
  const all = holdings(table);
  const [assistant, ben] = await table.joinAll("assistant", "ben");
  let gmHasCome;
  table.beforeWrite = () =>
    (gmHasCome ??= table.join("gm").then(() => assistant.page.waitForFunction(() => !game.user.isActiveGM)));
  await give(ben, storedActor(table, MIRA)._id);
  await expect.poll(() => isSettled(table)).toBe(true);
  expect(table.writes.filter(({ userId }) => userId === USERS.assistant._id)).toHaveLength(1);
  expect(holdings(table)).toEqual(all);
});

test("a player who is offline is refused, and nothing is written later @once", async ({ table }) => {
  presetStash(table, "group");
  const before = holdings(table, [BRAM]);
  const ben = await table.join("ben");
  await ben.page.evaluate(() => void game.socket.disconnect());
  await expect(give(ben, STASH_ID)).rejects.toThrow("lost its connection");
  await ben.page.evaluate(() => void game.socket.connect());
  await expect(() => give(ben, STASH_ID)).toPass();
  expect(holdings(table, [BRAM]).gp).toBe(before.gp - 5);
});

test("a cut-off transfer from a player's character writes no more to an outsider, and loses nothing @once", async ({
  table,
}) => {
  const [all, before] = [holdings(table), holdings(table, [WREN])];
  const gm = await table.join("gm");
  // The intent and the coins are written, and the torches are not.
  const cut = new Promise(
    (resolve) => (table.beforeWrite = ({ type }) => type === "Item" && new Promise(resolve)),
  );
  await gm.macro(
    (api, [from, to]) => {
      const [giver, taker] = [game.actors.get(from), game.actors.get(to)];
      const torch = giver.items.find(({ name }) => name === "Torch").id;
      void api.encumbrance.move(giver, taker, { "coins-gp": 5, [torch]: 2 });
    },
    [BRAM, WREN].map((name) => storedActor(table, name)._id),
  );
  await cut;
  table.beforeWrite = undefined;
  await gm.reload();
  await expect.poll(() => isSettled(table)).toBe(true);
  expect(holdings(table, [WREN])).toEqual({ ...before, gp: (before.gp ?? 0) + 5 });
  expect(holdings(table)).toEqual(all);
});
