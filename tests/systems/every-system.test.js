import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseFormula } from "../../src/rules/dice/formula.js";
import { TRAITS, isDiceTrait } from "../../src/systems/character.js";
import { gameSystem, readCharacter } from "../../src/systems/index.js";
import { numberAt } from "../../src/systems/paths.js";
import { sampleCast } from "../host/sample/cast.js";
import { SYSTEMS, liveActor } from "../host/systems/index.js";

const { Term } = JSON.parse(
  readFileSync(new URL("../../lang/en/terms.json", import.meta.url), "utf8"),
).REFKIT;
const ADAPTED = Object.keys(SYSTEMS).filter((id) => id !== "worldbuilding");

describe.each(ADAPTED)("%s", (id) => {
  it.each(sampleCast(id))("supplies every trait of $name, each with a name", (source) => {
    const { traits } = readCharacter(id, liveActor(id, source));
    expect(Object.keys(traits).sort()).toEqual(Object.keys(TRAITS).sort());
    for (const [trait, { label, amount }] of Object.entries(traits)) {
      expect(label.text ?? Term[label.key.replace("REFKIT.Term.", "")], trait).toBeTruthy();
      if (isDiceTrait(trait)) expect(parseFormula(amount), trait).not.toBeNull();
      else if (trait !== "intimidate" || amount !== null) expect(Number.isInteger(amount), trait).toBe(true);
    }
  });

  it("knows where hit points are kept", () => {
    const actor = liveActor(id, sampleCast(id)[0]);
    const { value, max } = gameSystem(id).hitPoints;
    expect(numberAt(actor, value)).toBeGreaterThan(0);
    expect(numberAt(actor, max)).toBeGreaterThanOrEqual(numberAt(actor, value));
  });

  it.each([...SYSTEMS[id].actorTypes, "some-module.thing"])("reads a new, empty %s", (type) => {
    const { traits } = readCharacter(id, liveActor(id, { name: "New", type }));
    for (const { amount } of Object.values(traits)) expect(String(amount)).not.toMatch(/NaN|undefined/);
  });

  it("invents nothing for an actor with no data", () => {
    const items = ["weapon", "attack", "focus", "feat"].map((type) => ({ type }));
    expect(readCharacter(id, { name: "Bare", type: "thing", system: {}, items }).traits).toEqual({});
  });
});

it.each(Object.keys(SYSTEMS))("the sample cast of %s has valid types and distinct ids", (id) => {
  const cast = sampleCast(id);
  const ids = cast.flatMap((actor) => [actor, ...actor.items]).map(({ _id }) => _id);
  expect(new Set(ids).size).toBe(ids.length);
  for (const each of ids) expect(each).toMatch(/^[A-Za-z0-9]{16}$/);
  for (const { type } of cast) expect(SYSTEMS[id].actorTypes).toContain(type);
});

it("leaves a system with no adapter to the GM", () => {
  expect(
    readCharacter("worldbuilding", liveActor("worldbuilding", sampleCast("worldbuilding")[0])).traits,
  ).toEqual({});
});
