import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { weigh } from "../../../src/rules/encumbrance/weigh.js";
import { weighActor } from "../../../src/systems/at-start.js";
import { readInventory } from "../../../src/systems/inventory/index.js";
import { liveActor } from "../../host/systems/index.js";
import { hasSharedData, sharedFile } from "../../support/shared-data.js";

const json = (path) => JSON.parse(readFileSync(sharedFile("actors", path), "utf8"));
const expected = hasSharedData ? Object.entries(json("expected-weights.json").actors) : [];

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
