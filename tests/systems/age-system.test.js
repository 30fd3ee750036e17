import { expect, it } from "vitest";
import { liveActor } from "../host/systems/index.js";
import { amountsOf, read, sample } from "./support.js";

const id = "age-system";

it("reads abilities, and a focus on top of its ability", () => {
  expect(read(id, sample(id, "Bram"))).toMatchObject({
    throwing: 1,
    spear: 3,
    intimidate: 5,
    defence: 11,
    meleeDamage: "1d6 + 3",
  });
  expect(read(id, sample(id, "Mira"))).toMatchObject({
    archery: 3,
    rangedDamage: "1d6 + 2",
    intimidate: null,
  });
});

it("follows an ability's total", () => {
  const actor = liveActor(id, sample(id, "Mira"));
  actor.system.abilities.dex.total = 5;
  expect(amountsOf(id, actor)).toMatchObject({ agility: 5, fastDraw: 5 });
});
