import { expect, test, vi } from "vitest";
import { Alarm } from "../../src/foundry/alarm.js";

vi.stubGlobal("Hooks", { on() {} });

function everyHundred(during = () => {}) {
  const rung = [];
  const alarm = new Alarm(async (now) => (rung.push(now), during(now), now + 100));
  const run = async (...times) => {
    for (const time of times) await alarm.tick(time);
    return rung;
  };
  return { alarm, run };
}

test("it rings at the first tick, when it is due, and when time is turned back", async () => {
  expect(await everyHundred().run(0, 1, 99, 100, 150, 120, 99, 198, 500)).toEqual([0, 100, 99, 500]);
});

test("a reset counts even while it rings", async () => {
  const { alarm, run } = everyHundred((now) => now === 0 && alarm.reset());
  expect(await run(0, 1, 2)).toEqual([0, 1]);
});

test("work that fails is tried again at the next tick", async () => {
  const { run } = everyHundred((now) => {
    if (now === 0) throw new Error("offline");
  });
  await expect(run(0)).rejects.toThrow("offline");
  expect(await run(1, 2)).toEqual([0, 1]);
});
