// The kit's sums against the figures that each game system derives, as the practice table has them.
import fc from "fast-check";
import { expect, test } from "vitest";
import { bandAt, bandsFor, RULESETS } from "../../../src/rules/encumbrance/rulesets.js";
import { weigh } from "../../../src/rules/encumbrance/weigh.js";
import { weighActor } from "../../../src/systems/at-start.js";
import { nativeRules, readCarrier, readInventory } from "../../../src/systems/inventory/index.js";
import { OWN_FIGURES } from "../../host/systems/encumbrance.js";
import { liveActor, SYSTEMS } from "../../host/systems/index.js";
import { sample } from "../../systems/support.js";

const anyThings = fc.array(
  fc.record({
    weight: fc.nat(30),
    quantity: fc.integer({ min: 1, max: 4 }),
    kind: fc.nat(3),
    inBag: fc.boolean(),
    flag: fc.boolean(),
  }),
  { maxLength: 8 },
);

/** Each adds things, a bag and coins to an actor, in that system's shape. */
const PACKERS = {
  dnd5e(actor, things, gp, isMagic) {
    const properties = isMagic ? ["weightlessContents"] : [];
    actor.system.currency.gp = gp;
    actor.items.push({
      _id: "bag",
      type: "container",
      system: { weight: { value: 5 }, properties, currency: { sp: gp } },
    });
    for (const { weight, quantity, inBag, flag } of things)
      actor.items.push({
        type: "loot",
        system: {
          weight: { value: weight, units: flag ? "kg" : "lb" },
          quantity,
          container: inBag ? "bag" : "gone",
        },
      });
  },
  pf2e(actor, things, quantity, inSlot) {
    const bulk = { value: 0, heldOrStowed: 0.1, capacity: 4, ignored: 2 };
    actor.items.push({ _id: "bag", type: "backpack", system: { bulk, equipped: { inSlot } } });
    for (const coin of ["gp", "sp"])
      actor.items.push({
        type: "treasure",
        system: { category: "coin", bulk: { value: 1 }, price: { value: { [coin]: 1 } }, quantity },
      });
    for (const { kind, quantity, inBag } of things)
      actor.items.push({
        type: "equipment",
        system: { bulk: { value: [0, 0.1, 0.1, 1][kind] }, quantity, containerId: inBag ? "bag" : null },
      });
  },
  pf1(actor, things, gp, isMagic) {
    const items = {};
    actor.items.push({
      type: "container",
      system: {
        weight: { value: 2, reduction: { percent: isMagic ? 50 : 0, value: 3 } },
        items,
        currency: { gp },
      },
    });
    for (const [index, { weight, quantity, inBag, flag, kind }] of things.entries()) {
      const item = {
        type: kind ? "loot" : "weapon",
        system: { weight: { value: weight }, quantity, carried: flag, size: "sm" },
      };
      if (inBag) items[index] = item;
      else actor.items.push(item);
    }
  },
  D35E(actor, things, gp, isMagic) {
    actor.system.currency.gp = gp;
    actor.items.push({ _id: "bag", type: "loot", system: { weight: 15, bagOfHoldingLike: isMagic } });
    for (const { weight, quantity, inBag, flag } of things) {
      const place = inBag ? { containerId: "bag", containerWeightless: isMagic } : { carried: flag };
      actor.items.push({ type: "loot", system: { weight, quantity, ...place } });
    }
  },
  ose(actor, things, gp) {
    actor.items.find(({ name }) => name === "GP").system.quantity.value = Math.floor(gp / 2);
    for (const { weight, quantity, kind, flag } of things) {
      const type = ["weapon", "item", "item", "container"][kind];
      const system = {
        weight: weight * 5,
        quantity: { value: quantity },
        itemslots: 1 + (weight % 2),
        equipped: flag && kind < 3,
        treasure: kind === 1,
      };
      actor.items.push({ name: "Thing", type, system });
    }
  },
};

test.each([
  ["dnd5e", { encumbrance: "normal" }],
  ["dnd5e", { encumbrance: "variant", currencyWeight: false }],
  ["dnd5e", { encumbrance: "variant", metricWeightUnits: true }],
  ["pf2e", {}],
  ["pf1", {}],
  ["pf1", { coinWeight: 0 }],
  ["D35E", {}],
  ...["disabled", "basic", "detailed", "complete", "itembased"].map((encumbranceOption) => [
    "ose",
    { encumbranceOption },
  ]),
])("load and speed agree with %s under %j", (system, settings) => {
  const setting = (key) => ({ ...SYSTEMS[system].settings, ...settings })[key];
  fc.assert(
    fc.property(
      fc.constantFrom("Mira", "Bram", "Sefa"),
      anyThings,
      fc.nat(2500),
      fc.boolean(),
      (name, ...packed) => {
        const source = sample(system, name);
        PACKERS[system](source, ...packed);
        const actor = Object.assign(liveActor(system, source, settings), {
          _source: SYSTEMS[system].withDefaults(source),
        });
        const inventory = readInventory(system, actor, setting);
        const { total } = weigh(inventory, inventory.counting);
        const { own, strength, speed } = readCarrier(system, actor, setting, inventory);
        const sheet = OWN_FIGURES[system](actor);
        expect(Math.abs(total - (own.total ?? sheet.load))).toBeLessThan(0.0501);

        const { id } = nativeRules(system, setting);
        const bands =
          own.bands ??
          bandsFor(RULESETS[id], { strength, speed: speed.free, limits: own.limits[id], slowed: own.slowed });
        const band = bandAt(bands, own.rounds ? own.total : total);
        // Past their last limit these two leave it to the GM.
        const isLeftToGM = (system === "pf1" && band > 2) || (system === "pf2e" && band > 1);
        if (!isLeftToGM) expect(bands[band].speed).toBe(sheet.speed);
      },
    ),
    { numRuns: 60 },
  );
});

test("Bulk counts ammunition by whole stacks, and armour for more when it is not worn", () => {
  const arrows = (quantity) => ({
    type: "ammo",
    system: { baseItem: "arrows", bulk: { value: 0.1 }, price: { per: 10 }, quantity },
  });
  const armour = { type: "armor", system: { bulk: { value: 2 }, equipped: { carryType: "stowed" } } };
  expect(weighActor("pf2e", { system: {}, items: [arrows(15), arrows(14), armour] })).toBe(3.2);
});

test("a monster's bite is not among its goods", () => {
  const bite = { name: "Bite", type: "weapon", system: { type: { value: "natural" }, weight: { value: 0 } } };
  expect(readInventory("dnd5e", { items: [bite] }).goods).toEqual([]);
});
