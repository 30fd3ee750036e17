import { expect, MIRA, test, whileAway } from "./support.js";

test("a tab that was away catches up on a sheet of the game system's", async ({ table }) => {
  const [gm, ada] = await table.joinAll("gm", "ada");
  await whileAway(ada, () =>
    gm.page.evaluate(async (name) => {
      const mira = game.actors.find((actor) => actor.name === name);
      const [first, second] = mira.items;
      await Actor.implementation.create({ ...mira.toObject(), _id: undefined, name: "Her twin" });
      await mira.update({ name: "Mira the Bold" });
      await mira.createEmbeddedDocuments("Item", [{ ...first.toObject(), name: "A copy" }]);
      await second.update({ name: "Renamed" });
      await first.delete();
    }, MIRA),
  );
  const sheets = (seat) =>
    seat.macro((api) =>
      Promise.all(
        game.actors.map(async (actor) => [
          actor.name,
          actor.toObject().system,
          actor.items.map(({ name }) => name),
          actor.name.startsWith("Mira") && (await api.encumbrance.loadOf(actor)).weight,
        ]),
      ),
    );
  expect(await sheets(ada)).toEqual(await sheets(gm));
  await expect(ada.notices).not.toContainText("missed");
});
