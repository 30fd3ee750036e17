import { expect, test } from "vitest";
import { callingsIn } from "../../src/rules/callings.js";

test.each([
  [["Rogue"], ["thief"]],
  [["Fighting-Man"], ["fighter"]],
  [["MAGIC USER"], ["magicUser"]],
  [["Warlock"], ["sorcerer"]],
  [["Barbarian"], ["berserker"]],
  [["Elf"], ["elf"]],
  [["Elf Thief"], ["thief", "elf"]],
  [
    ["Paladin", "Wizard", "Ranger"],
    ["fighter", "magicUser"],
  ],
  [["Bard", "Self-taught"], []],
])("the classes %j are the callings %j", (classes, callings) => {
  expect(callingsIn(classes)).toEqual(callings);
});
