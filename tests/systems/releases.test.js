// Where a game system's current release differs from the one before, whose files the other tests use.
import { expect, test } from "vitest";
import { readCarrier, readInventory } from "../../src/systems/inventory/index.js";
import { readProfile } from "../../src/systems/skills.js";
import { readTroop } from "../../src/systems/read-troop.js";
import { liveActor } from "../host/systems/index.js";
import { amountsOf, sample } from "./support.js";

const unset = () => undefined;
const carrierOf = (id, actor) => readCarrier(id, actor, unset, readInventory(id, actor, unset));

function pf1With(changes, edit = () => {}) {
  const source = sample("pf1", "Mira");
  source.items.push({ name: "Spell", type: "buff", system: { active: true, changes } });
  edit(source);
  return liveActor("pf1", source);
}

test("pf1 11: an enlarged creature is large for its load, its gear and its space", () => {
  const actor = pf1With([{ target: "size", formula: "1" }], ({ items }) =>
    items.push({ name: "Maul", type: "weapon", system: { weight: { value: 10 }, resizing: true } }),
  );
  expect(carrierOf("pf1", actor).size).toBe("lg");
  expect(readInventory("pf1", actor, unset).goods.find(({ name }) => name === "Maul").weight).toBe(20);
  expect(readTroop("pf1", actor, unset).space).toBe(10);
});

test("pf1 11: an attack's default ability, a changed size and a bonus to all ranged damage count", () => {
  const usual = amountsOf("pf1", pf1With([]));
  const byDefault = pf1With([], ({ items }) => {
    for (const action of items.flatMap(({ system }) => system.actions ?? []))
      action.ability.attack = "_default";
  });
  expect(amountsOf("pf1", byDefault)).toEqual(usual);
  const changes = [
    { target: "size", formula: "1" },
    { target: "rdamage", formula: "2" },
  ];
  expect(amountsOf("pf1", pf1With(changes))).toMatchObject({
    archery: usual.archery - 1,
    rangedDamage: "1d8 + 2",
  });
});

test("pf1 11: a load does not hide what makes a creature faster", () => {
  const actor = pf1With(
    [{ target: "landSpeed", formula: "30" }],
    ({ system }) => (system.currency.gp = 3000),
  );
  expect(carrierOf("pf1", actor).speed).toMatchObject({ free: 60, now: 40 });
});

test("pf1 11: languages, immunities and damage reduction", () => {
  const dr = { value: [{ amount: 5, types: ["bludgeoning", ""], operator: true }] };
  const actor = pf1With([], ({ system }) =>
    Object.assign(system.traits, { languages: ["elven", "Eelish"], di: ["cold"], dr }),
  );
  expect(readProfile("pf1", actor).languages).toEqual(["elven", "Eelish"]);
  expect(readTroop("pf1", actor, unset)).toMatchObject({
    dr: 5,
    bypass: "bludgeoning",
    immune: "cold",
    resists: "",
  });
});

test("dnd5e 6: a speed is read and written among `speeds`", () => {
  const source = sample("dnd5e", "Mira");
  source.system.attributes.movement = { speeds: { walk: "35" } };
  const actor = Object.assign(liveActor("dnd5e", source), { _source: source });
  expect(carrierOf("dnd5e", actor).speed).toMatchObject({
    now: 35,
    field: { path: "system.attributes.movement.speeds.walk" },
  });
});
