import { ageWorld, tick, watchWork } from "../e2e/support/old-world.js";
import { atTable } from "./measure.js";

const YOUNG = { cards: 30, actors: 150, tokens: 500 };
const OLD = { cards: 300, actors: 1500, tokens: 5000 };
const TICKS = 120;
const UPDATES = 40;
const RUNS = 3;

/** The milliseconds spent in the kit's code, and in all that it calls. The table's own loading grows with any world. */
async function kitMs({ page }, work, settleMs) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Profiler.enable");
  await devtools.send("Profiler.setSamplingInterval", { interval: 200 });
  await devtools.send("Profiler.start");
  await work();
  await page.waitForTimeout(settleMs);
  const { nodes, samples, timeDeltas } = (await devtools.send("Profiler.stop")).profile;
  await devtools.detach();
  const inKit = new Set();
  for (const { id, callFrame, children = [] } of nodes)
    if (inKit.has(id) || callFrame.url.includes("/modules/referee-kit/"))
      for (const one of [id, ...children]) inKit.add(one);
  // Samples are counted at their usual length, since a long one is time given to another process.
  const usual = timeDeltas.toSorted((a, b) => a - b)[Math.floor(timeDeltas.length / 2)];
  return (samples.filter((id) => inKit.has(id)).length * usual) / 1000;
}

async function medianOf(measure) {
  const figures = [];
  for (let run = 0; run < RUNS; run++) figures.push(await measure());
  return figures.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
}

async function costsOf(table, size) {
  ageWorld(table, size);
  const gm = await table.join("gm");
  const startUp = await medianOf(() => kitMs(gm, () => gm.reload(), 3000));

  // The first tick brings the saved world up to date.
  const work = await watchWork(gm);
  await tick(gm, 1);
  await gm.page.waitForTimeout(3000);
  const [writes, { draws }] = [table.writes.length, await work()];
  const perTick = (await medianOf(() => kitMs(gm, () => tick(gm, TICKS), 2500))) / TICKS;
  const done = await work();
  const written = table.writes.length - writes - RUNS * TICKS;

  const wound = (andTick) =>
    gm.page.evaluate(
      async ([times, andTick]) => {
        const [actor] = game.actors.contents;
        for (let i = 0; i < times; i++) {
          await actor.update({ "system.hp.value": 1 + (i % 2) });
          if (andTick) await game.time.advance(1);
        }
      },
      [UPDATES, andTick],
    );
  const perUpdate = (await medianOf(() => kitMs(gm, () => wound(false), 500))) / UPDATES;
  const perBoth = (await medianOf(() => kitMs(gm, () => wound(true), 500))) / UPDATES;
  return {
    startUp,
    perTick,
    perUpdate,
    perBoth,
    written,
    draws: done.draws - draws,
    tokenActors: done.tokenActors,
  };
}

export default async function* () {
  const young = await atTable((table) => costsOf(table, YOUNG), { system: "ose" });
  const old = await atTable((table) => costsOf(table, OLD), { system: "ose" });
  yield {
    what: "A tick of the clock that ends nothing, in the old world",
    value: old.perTick,
    unit: "ms",
    atMost: 2,
  };
  yield { what: "Writes that such ticks cause", value: old.written, atMost: 0 };
  yield { what: "Views that they draw again", value: old.draws, atMost: 0 };
  yield { what: "Unlinked tokens whose actors they build", value: old.tokenActors, atMost: 0 };
  for (const [what, cost] of [
    ["Start-up", "startUp"],
    ["A tick", "perTick"],
    ["A character's update", "perUpdate"],
    ["An update and a tick", "perBoth"],
  ]) {
    yield { what: `${what}, with 30 cards, 150 actors and 500 tokens`, value: young[cost], unit: "ms" };
    yield {
      what: `${what}, in a world ten times as old`,
      value: old[cost] / young[cost],
      unit: "×",
      atMost: 2,
    };
  }
}
