import { expect, press, test } from "../support/table.js";

async function openSelfCheck(gm) {
  await gm.token("Mira Thistledown").click({ button: "right" });
  await press(await gm.sidebar("Settings"), "Open the self-check");
  return gm.window("home");
}

/** A GM who has made a change keeps an empty list of unfinished ones. */
const worldOf = ({ world }) =>
  JSON.stringify({ ...world.data, users: world.data.users.map(({ flags, ...user }) => user) });

async function runIn(home) {
  await press(home, "Run the self-check");
  await expect(home.getByLabel("Text for a bug report")).toBeAttached({ timeout: 90_000 });
}

const found = (home, status) => home.locator(`.rk-findings .rk-${status} b`);

test("the self-check passes, and leaves nothing behind", async ({ table }) => {
  const [gm] = await table.joinAll("gm", "ada");
  const before = worldOf(table);
  const home = await openSelfCheck(gm);
  await runIn(home);
  await expect(found(home, "fail")).toHaveText([]);
  await expect(found(home, "skip")).toHaveText([]);
  await expect(home.getByRole("status")).toHaveText("Nothing failed.");
  await expect(home.getByLabel("Text for a bug report")).toHaveValue(
    /Foundry 1[34]\.\d+, dnd5e[^]+\[pass\] Chat cards/,
  );
  await gm.expectAccessible();
  expect(worldOf(table)).toBe(before);
});

test("the self-check reads the records on an unlinked token's actor @once", async ({ table }) => {
  const gm = await table.join("gm");
  await gm.page.evaluate(async () => {
    const { actor } = canvas.scene.tokens.find(({ name }) => name === "Old Grub");
    await actor.update({ "flags.referee-kit.typed": "{" });
  });
  const home = await openSelfCheck(gm);
  await runIn(home);
  await expect(found(home, "fail")).toHaveText(["Stored data"]);
});

test("the self-check fails where Foundry differs from what the kit assumes @once", async ({ table }) => {
  const [gm] = await table.joinAll("gm", "ada");
  await gm.page.evaluate(async () => {
    const emit = game.socket.emit.bind(game.socket);
    game.socket.emit = (event, data, last) =>
      last?.recipients ? emit(event, data) : emit(...[event, data, last].filter(Boolean));
    const callAll = Hooks.callAll;
    Hooks.callAll = (hook, ...args) => {
      if (hook === "renderTokenHUD") args[1].querySelector(".right").className = "col east";
      return /^render(ChatMessageHTML|ActorSheet)/.test(hook) || callAll(hook, ...args);
    };
    const { prototype } = foundry.applications.sheets.journal.JournalEntryPageHandlebarsSheet;
    prototype._replaceHTML = () => {};
    (
      await foundry.utils.fromUuid("Compendium.referee-kit.journals.JournalEntry.rkConversations0")
    ).pages.clear();
    Hooks.on("preCreateJournalEntry", (entry) => void entry.updateSource({ folder: null }));
    Hooks.on("preCreateToken", (token) => void token.updateSource({ elevation: 0 }));
    game.time.calendar.timeToComponents = () => ({ year: 0, day: 0, month: 0, dayOfMonth: 0 });
    const evaluate = Roll.prototype.evaluate;
    Roll.prototype.evaluate = async function (options) {
      return Object.assign(await evaluate.call(this, options), { dice: [] });
    };
    await game.settings.set("referee-kit", "savedContests", "{");
    delete game.actors.contents[0].system.attributes.hp;
  });
  const home = await openSelfCheck(gm);
  await press(home, "Run the self-check");
  // Four of them fail only by running out of patience.
  await expect(home.getByRole("status")).toContainText("checks failed", { timeout: 90_000 });
  await expect(found(home, "fail")).toHaveText([
    "Encumbrance tab",
    "Private messages",
    "Chat cards",
    "Journal pages",
    "Page editors",
    "Restoring",
    "Tokens",
    "Compendiums",
    "Dice",
    "Token HUD",
    "Characters",
    "Copies of characters",
    "Calendar",
    "Stored data",
  ]);
  expect(table.world.data.messages).toEqual([]);
  expect(table.world.data.journal.map(({ name }) => name)).not.toContain("Self-check");
});

test("what a reload in the middle of the self-check leaves behind goes at the next start @once", async ({
  table,
}) => {
  const gm = await table.join("gm");
  const before = worldOf(table);
  // An editor that never opens keeps the check waiting.
  await gm.page.evaluate(() => {
    foundry.applications.sheets.journal.JournalEntryPageHandlebarsSheet.prototype._replaceHTML = () => {};
  });
  await press(await openSelfCheck(gm), "Run the self-check");
  await expect
    .poll(() => table.world.data.journal.find(({ name }) => name === "Self-check")?.pages.length)
    .toBe(1);
  await gm.reload();
  await expect.poll(() => worldOf(table)).toBe(before);
});
