import { describe, expect, it } from "vitest";
import { gameSystem } from "../../src/systems/index.js";
import { liveActor } from "../host/systems/index.js";
import { amountsOf, read, sample } from "./support.js";

describe("ose", () => {
  it.each([true, false])("reads the same fighter with ascending AC %s", (ascendingAC) => {
    const source = sample("ose", "Bram");
    source.system.thac0 = { value: 17, bba: 2 };
    expect(read("ose", source, { ascendingAC })).toMatchObject({
      throwing: 2,
      spear: 2,
      archery: 2,
      melee: 4,
      meleeDamage: "1d8 + 2",
      rangedDamage: "1d6",
      intimidate: 1,
      defence: 15,
    });
  });

  it("adds Dexterity to archery, and needs Charisma to intimidate", () => {
    expect(read("ose", sample("ose", "Mira"))).toMatchObject({
      agility: 2,
      archery: 2,
      defence: 14,
      intimidate: null,
    });
  });

  it("gives a monster half its Hit Dice", () => {
    expect(read("ose", sample("ose", "Grub"))).toMatchObject({
      agility: 2,
      willpower: 2,
      melee: 4,
      archery: 6,
      defence: 13,
    });
  });

  it("trusts the armour class that the world uses", () => {
    const source = { name: "Wolf", type: "monster", system: { ac: { value: 7 } } };
    expect(read("ose", source).defence).toBe(12);
  });

  it("follows a changed value", () => {
    const actor = liveActor("ose", sample("ose", "Mira"));
    actor.system.thac0.mod.missile = 1;
    actor.system.aac = { value: 17 };
    expect(amountsOf("ose", actor)).toMatchObject({ archery: 3, defence: 17 });
  });

  it("answers to its development id", () => expect(gameSystem("ose-dev")).toBe(gameSystem("ose")));
});

describe("swords-wizardry", () => {
  const id = "swords-wizardry";

  it("follows the modifiers typed on the sheet, not the d20 ones", () => {
    const source = sample(id, "Mira");
    expect(read(id, source)).toMatchObject({ agility: 1, archery: 1, willpower: 1, defence: 13 });
    source.system.modifiers.missileToHit = { value: 3 };
    expect(read(id, source).archery).toBe(3);
  });

  it.each([
    ["4+1", 19, 2],
    ["1-1", 3, 0],
    ["10", 45, 5],
    ["1d4", 2, 0],
    ["1/2", 2, 0],
    [3, 13, 1],
  ])("a monster of %s Hit Dice, never rolled, has %i hit points", (hd, hp, agility) => {
    const system = { hd, hp: { value: 0, max: 0 } };
    expect(read(id, { name: "Monster", type: "npc", system })).toMatchObject({ hp, agility });
  });

  it("does not revive a slain monster", () => {
    expect(read(id, { name: "Slain", type: "npc", system: { hd: "4", hp: { value: 0, max: 18 } } }).hp).toBe(
      0,
    );
  });
});
