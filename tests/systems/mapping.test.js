import { expect, test } from "vitest";
import { pathsIn, readMapped } from "../../src/systems/mapping.js";

const system = {
  dex: { value: "16" },
  ac: 4,
  axe: "1D8+1",
  story: "Born in 1066, d0 not ask",
  owner: { documentName: "User", role: 1 },
};
system.self = system;
const actor = { name: "Odd", type: "hero", system, items: [] };
const read = (trait, path, conversion = "asIs") =>
  readMapped(actor, trait, { path: `system.${path}`, conversion })?.amount;

test("the GM is offered the actor's own numbers and dice, and nothing else", () => {
  expect(pathsIn(actor)).toEqual([
    { path: "system.ac", value: 4 },
    { path: "system.axe", value: "1d8 + 1" },
    { path: "system.dex.value", value: 16 },
  ]);
});

test("a mapped value is converted, or is absent", () => {
  expect(
    ["asIs", "d20Score", "oldSchoolScore"].map((conversion) => read("agility", "dex.value", conversion)),
  ).toEqual([16, 3, 2]);
  expect(read("defence", "ac", "descendingAC")).toBe(15);
  expect([read("strengthDie", "dex.value", "d20Score"), read("meleeDamage", "axe")]).toEqual([
    "1d10",
    "1d8 + 1",
  ]);
  expect([read("agility", "axe"), read("agility", "nothing.here"), read("meleeDamage", "story")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
