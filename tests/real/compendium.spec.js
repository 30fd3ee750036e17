import { expect, test, withRules } from "./support.js";

test("the kit reads every actor of the sample world and of the system's packs", async ({ table }) => {
  test.setTimeout(600_000);
  const { count } = await withRules(await table.join("gm"), async (rules) => {
    const packs = game.packs.filter(({ documentName }) => documentName === "Actor");
    const actors = [...game.actors, ...(await Promise.all(packs.map((pack) => pack.getDocuments()))).flat()];
    for (const actor of actors) rules.readCharacter(game.system.id, actor);
    return { count: actors.length };
  });
  expect(count).toBeGreaterThanOrEqual(6);
});
