import { expect, test } from "vitest";
import { readArmour } from "../../../src/systems/armour.js";
import { gameSystem } from "../../../src/systems/index.js";
import { sampleCast } from "../../host/sample/cast.js";
import { liveActor } from "../../host/systems/index.js";

const castOf = (system) => sampleCast(system).map((source) => liveActor(system, source));

test.each(["dnd5e", "ose", "swords-wizardry"])(
  "%s: leather is light, and mail and shield are not",
  (system) => {
    const [thief, fighter] = castOf(system).map((actor) => readArmour(system, actor));
    expect(thief).toMatchObject({ heavy: false, shield: 0 });
    expect(fighter).toMatchObject({ heavy: true, shield: system === "dnd5e" ? 2 : 1 });
  },
);

test.each(["dnd5e", "pf2e", "pf1", "D35E", "ose", "swords-wizardry", "age-system"])(
  "%s lists a longbow as shot",
  (system) => {
    const attacks = gameSystem(system).attacksOf(castOf(system)[0], () => undefined);
    expect(attacks.filter(({ bonus }) => bonus !== undefined)).toContainEqual(
      expect.objectContaining({ name: "Longbow", use: "shot" }),
    );
  },
);

test("an effect reaches no dnd5e roll twice, and finds the hit points that count", () => {
  const [source] = sampleCast("dnd5e");
  const keys = (...tags) => gameSystem("dnd5e").effects.keys(source, tags);
  expect(keys("test", "skill", "save", "ranged", "initiative")).toEqual(keys("test"));
  expect(keys("hp")).toEqual(["system.attributes.hp.max"]);
  source.system.attributes.hp.max = null;
  expect(keys("hp")).toEqual(["system.attributes.hp.bonuses.overall"]);
  expect(gameSystem("ose").effects.keys).toBeUndefined();
});
