import { describe, expect, it } from "vitest";
import { liveActor } from "../host/systems/index.js";
import { hasSharedData } from "../support/shared-data.js";
import { read, realActor } from "./support.js";

const COLUMNS =
  "agility might fastDraw intimidate willpower defence hp melee meleeDamage archery rangedDamage throwing spear".split(
    " ",
  );

// From each creature's stat block, or for a PC by the rulebook from its scores, class and gear.
// prettier-ignore
const EXPECTED = {
  dnd5e: {
    "npc-goblin-warrior-2024":   [ 2, -1,  2, null, -1, 15, 10,  4, "1d6 + 2",  4, "1d6 + 2", -1, -1],
    "npc-guard-2024":            [ 1,  1,  1, null,  0, 16, 11,  3, "1d6 + 1",  3, "1d6 + 1",  3,  3],
    "npc-ogre-2024":             [-1,  4, -1, null, -2, 11, 68,  6, "2d8 + 4",  6, "2d6 + 4",  6,  6],
    "npc-orc-2014":              [ 1,  3,  1,    2,  0, 13, 15,  5, "1d12 + 3", 5, "1d6 + 3",  5,  5],
    "pc-randal-fighter-l1-2014": [ 4,  5,  2,    2,  1, 19, 12,  5, "1d8 + 3",  4, "1d8 + 2",  5,  5],
    "pc-randal-fighter-l5-2024": [ 2,  7, -1,    4,  1, 18, 49,  7, "2d6 + 4",  7, "1d6 + 4",  7,  7],
    "pc-riswynn-rogue-l1-2024":  [ 5,  0,  3, null,  1, 14, 11,  5, "1d6 + 3",  5, "1d6 + 3",  5,  0],
  },
  pf2e: {
    "npc-goblin-warrior":        [ 5,  2,  2, null,  3, 16,  6,  7, "1d6",      7, "1d6",      2,  2],
    "npc-ogre-warrior":          [-1, 12,  5,    9,  5, 17, 50, 12, "1d10 + 7", 6, "1d6 + 7",  6,  6],
    "pc-barbarian-l1":           [ 5,  7,  5,    4,  5, 18, 22,  7, "1d8 + 4",  5, "1d6 + 4",  5,  5],
  },
  // In print the orc hits by 1 more in melee, for Weapon Focus, which is in no total on its sheet.
  pf1: {
    "npc-acolyte":               [-6,  1,  0, null,  4, 17,  5,  1, "1d6 + 1",  0, "1d6 + 1",  0,  1],
    "npc-goblin":                [ 1,  0,  6, null, -1, 16,  6,  2, "1d4",      4, "1d4",      1,  1],
    "npc-human-bandit":          [ 0,  1,  2,    3, -1, 17, 11,  3, "1d6 + 1",  4, "1d8 + 1",  2,  2],
    "npc-orc":                   [-1,  3,  0,    2, -1, 13,  6,  4, "2d4 + 4",  1, "1d6 + 3",  1,  1],
  },
  // The gnoll's and the skeleton's saved armour class leaves out gear that they have in print.
  D35E: {
    "npc-gnoll":                 [ 0,  2,  0, null,  0, 11, 11,  3, "1d8 + 2",  1, "1d6",      1,  1],
    "npc-human-warrior-skeleton":[ 1,  1,  5, null,  2, 13,  6,  1, "1d6 + 1",  1, "1d6",      0,  0],
    "npc-ogre":                  [-4,  5, -1, null,  1, 16, 29,  8, "2d8 + 7",  1, "1d8 + 5",  1,  1],
    "pc-barbarian-l1":           [ 0,  3,  1, null, -1, 14, 14,  5, "1d12 + 4", 2, "1d6",      2,  1],
  },
};

describe.skipIf(!hasSharedData)("real actors", () => {
  for (const [systemId, actors] of Object.entries(EXPECTED)) {
    it.each(Object.entries(actors))(`${systemId} %s`, (name, row) => {
      const expected = Object.fromEntries(COLUMNS.map((trait, index) => [trait, row[index]]));
      expect(read(systemId, realActor(systemId, name))).toMatchObject(expected);
    });
  }

  it.each([
    ["dnd5e", "pc-randal-fighter-l1-2014", 12],
    ["dnd5e", "pc-randal-fighter-l5-2024", 49],
    ["dnd5e", "pc-riswynn-rogue-l1-2024", 11],
    ["pf2e", "pc-barbarian-l1", 22],
  ])("%s derives the maximum hit points of %s", (systemId, name, max) => {
    expect(liveActor(systemId, realActor(systemId, name)).system.attributes.hp.max).toBe(max);
  });
});
