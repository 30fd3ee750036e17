import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { weigh } from "../../../src/rules/encumbrance/weigh.js";
import { weighActor } from "../../../src/systems/at-start.js";
import { readInventory } from "../../../src/systems/inventory/index.js";
import { PEOPLE } from "../../host/sample/people.js";
import { liveActor } from "../../host/systems/index.js";
import { hasSharedData, sharedFile } from "../../support/shared-data.js";
import { sample } from "../../systems/support.js";

const json = (path) => JSON.parse(readFileSync(sharedFile("actors", path), "utf8"));
const expected = hasSharedData ? Object.entries(json("expected-weights.json").actors) : [];

test.each(["dnd5e", "pf1", "D35E"])("our own fighter's export from %s weighs what he was given", (system) => {
  const { gear, coins } = PEOPLE[1];
  // A spear, four javelins and a sword; mail and a shield. Fifty coins make a pound.
  const [weapons, armour] = [3 + 4 * 2 + 3, 55 + 6];
  const rest = gear.reduce((sum, { weight, quantity }) => sum + weight * quantity, 0);
  const total = weapons + armour + rest + Object.values(coins).reduce((a, b) => a + b) / 50;
  const source = sample(system, "Bram");
  expect(Math.abs(weighActor(system, source) - total)).toBeLessThan(0.0501);
  for (const actor of [source, liveActor(system, source)]) {
    const inventory = readInventory(system, actor);
    const weighed = weigh(inventory, inventory.counting);
    const arms = weighed.lines.filter(({ good }) => good.kind === "weapon");
    expect(weighed.total).toBeCloseTo(total);
    expect(arms.reduce((sum, { counted }) => sum + counted, 0)).toBe(weapons);
  }
});

describe.skipIf(!hasSharedData)("real actors", () => {
  test.each(expected)("%s weighs what its system says", (path, { total, totalUnrounded, breakdown }) => {
    const [system] = path.split("/");
    expect(weighActor(system, json(path))).toBe(total);
    for (const actor of [json(path), liveActor(system, json(path))]) {
      const inventory = readInventory(system, actor);
      const weighed = weigh(inventory, inventory.counting);
      const subtotal = (kind, of = (line) => line.counted) =>
        weighed.lines.reduce((sum, line) => sum + (line.good.kind === kind ? of(line) : 0), 0);
      expect(weighed.total).toBeCloseTo(totalUnrounded);
      expect(subtotal("armour")).toBeCloseTo(breakdown.armour);
      expect(subtotal("weapon")).toBeCloseTo(breakdown.weapons);
      expect(subtotal("coins")).toBeCloseTo(breakdown.coinWeight);
      expect(subtotal("coins", (line) => line.good.quantity)).toBe(breakdown.coinCount);
    }
  });
});
