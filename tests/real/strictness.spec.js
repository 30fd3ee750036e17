import { expect, MIRA, test } from "./support.js";

/** The table knows the kit by the address of its code. */
async function asModule({ page }, work, argument) {
  const path = `/modules/probe/${Math.random()}.js`;
  await page.route(`**${path}`, (route) =>
    route.fulfill({ contentType: "text/javascript", body: `export default ${work}` }),
  );
  return page.evaluate(
    async ([path, argument]) => void (await (await import(path)).default(argument)),
    [path, argument],
  );
}

test("the table stays strict towards the kit beside a real system", async ({ table, system }) => {
  test.skip(system !== "dnd5e", "dnd5e names the most of what the table lacks.");
  const gm = await table.join("gm");
  for (const reach of [() => window.PIXI, () => foundry.canvas, () => CONFIG.Canvas.layers])
    await expect(asModule(gm, reach)).rejects.toThrow("The practice table does not model");
  const misspelt = (name) => game.actors.getName(name).update({ "system.attributes.hp.valeu": 1 });
  await expect(asModule(gm, misspelt, MIRA)).rejects.toThrow('has no field "system.attributes.hp.valeu"');
});
