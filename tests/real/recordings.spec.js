import { readFileSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { sampleCast } from "../host/sample/cast.js";
import { factsOf } from "../host/systems/facts.js";
import { liveActor } from "../host/systems/index.js";
import { CHARACTERS, recordingOf } from "./characters/index.js";
import { expect, test } from "./support.js";

/** Runs in the page. */
async function derive(source) {
  const { factsOf } = await import("/systems/facts.js");
  const actor = await Actor.create(source, { keepEmbeddedIds: true });
  // dnd5e gives an encumbered actor its condition after the next change.
  await actor.updateEncumbrance?.();
  return factsOf(game.system.id, actor);
}

/** Some settings take effect only when a client starts. */
async function seatUnder(gm, settings) {
  const isChanged = await gm.page.evaluate(async (wanted) => {
    const { id } = game.system;
    const differing = Object.entries(wanted).filter(([key, value]) => game.settings.get(id, key) !== value);
    for (const [key, value] of differing) await game.settings.set(id, key, value);
    return differing.length > 0;
  }, settings);
  if (isChanged) await gm.reload();
}

test("the system derives for our characters what is recorded", async ({ table, system }, { config }) => {
  test.skip(!CHARACTERS[system], "We have no imitation of this system.");
  const gm = await table.join("gm");
  const varied = CHARACTERS[system].flatMap(({ settings = {} }) => Object.keys(settings));
  const usual = await gm.page.evaluate(
    (keys) => Object.fromEntries(keys.map((key) => [key, game.settings.get(game.system.id, key)])),
    varied,
  );
  const facts = {};
  for (const { source, settings } of CHARACTERS[system]) {
    await seatUnder(gm, { ...usual, ...settings });
    facts[source.name] = await gm.page.evaluate(derive, source);
  }

  const file = recordingOf(system);
  if (["all", "changed"].includes(config.updateSnapshots)) {
    const text = JSON.stringify({ version: table.realSystem.version, settings: usual, facts }, null, 1);
    writeFileSync(file, await format(text, { ...(await resolveConfig(file)), filepath: file }));
  }
  const recorded = JSON.parse(readFileSync(file, "utf8"));
  expect({ settings: usual, facts }).toEqual({ settings: recorded.settings, facts: recorded.facts });
});

test("the sample world's people have the same values as on our imitation", async ({ table, system }) => {
  test.skip(!CHARACTERS[system], "We have no imitation of this system.");
  const gm = await table.join("gm");
  const real = await gm.page.evaluate(async () => {
    const { factsOf } = await import("/systems/facts.js");
    return game.actors.map((actor) => factsOf(game.system.id, actor));
  });
  expect(sampleCast(system).map((source) => factsOf(system, liveActor(system, source)))).toEqual(real);
});
