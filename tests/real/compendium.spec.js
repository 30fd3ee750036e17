import { expect, press, test, withRules } from "./support.js";
import { bestiaryFor } from "./systems.js";

test.use({ otherModule: ({ system, systemFolder }, use) => use(bestiaryFor(system, systemFolder)) });

/** Runs in the page. */
async function readAll(rules) {
  const { OWN_FIGURES } = await import("/systems/encumbrance.js");
  const { liveActor, SYSTEMS } = await import("/systems/index.js");
  const { id } = game.system;
  const setting = (key) =>
    game.settings.settings.has(`${id}.${key}`) ? game.settings.get(id, key) : undefined;
  const packs = game.packs.filter(({ documentName }) => documentName === "Actor");
  const packed = (await Promise.all(packs.map((pack) => pack.getDocuments()))).flat();
  const [faults, unlike] = [[], []];

  for (const actor of [...game.actors, ...packed]) {
    const fault = (what) => faults.push(`${actor.name} (${actor.uuid}): ${what}`);
    try {
      const character = rules.readCharacter(id, actor, setting);
      const troop = rules.readTroop(id, actor, setting);
      const weight = rules.weighActor(id, actor);
      const text = JSON.stringify([character, troop, weight], (_, value) =>
        Number.isNaN(value) ? "NaN" : value,
      );
      if (/"[^"]{0,20}(NaN|undefined|\[object)/.test(text)) fault(`read as ${text}`);

      // `weighActor` weighs all that is carried. Of these systems only dnd5e has such a total.
      const load = id === "dnd5e" ? OWN_FIGURES[id](actor).load : undefined;
      if (load !== undefined && weight !== load) fault(`weighs ${weight}, and by the system ${load}`);

      const ours = SYSTEMS[id] && rules.readCharacter(id, liveActor(id, actor.toObject()), setting);
      if (ours && !foundry.utils.objectsEqual(ours, character)) unlike.push(actor.name);
    } catch (error) {
      fault(error.stack);
    }
  }
  const indexed = packs.reduce((sum, { index }) => sum + index.size, 0);
  return { faults, unlike, read: packed.length, indexed };
}

test("the kit reads every actor of the sample world and of the packs", async ({ table, system }) => {
  test.setTimeout(600_000);
  const { faults, unlike, read, indexed } = await withRules(await table.join("gm"), readAll);
  expect(faults).toEqual([]);
  expect(read).toBe(indexed);
  if (read) console.log(`${system}: read ${read} packed actors. Our imitation differs for ${unlike.length}.`);
});

test("a GM finds an actor in the system's packs, brings it in and places it", async ({ table }) => {
  const gm = await table.join("gm");
  const [title, name] = await gm.page.evaluate(() => {
    const pack = game.packs.find(({ documentName, index }) => documentName === "Actor" && index.size > 0);
    return [pack?.title, pack?.index.contents[0].name];
  });
  test.skip(!title, "This system comes with no actors.");
  const packs = await gm.sidebar("Compendium packs");
  await packs.locator("summary").getByText(title, { exact: true }).click();
  await packs.getByRole("searchbox", { name: `Search ${title}` }).fill(name);
  await press(packs, `Import ${name}`);
  await press(await gm.sidebar("Actors"), `Place ${name}`);
  await expect(gm.page.locator("#board .token")).toHaveCount(7);
});
