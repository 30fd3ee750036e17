// The system's own fields for what a modifier applies to, so that an Active Effect can put it on the sheet.
import type { Effects } from "../game-system.js";
import { numberAt } from "../paths.js";

const WEAPONS = ["mwak", "rwak", "msak", "rsak"];
const bonuses = (...keys: string[]) => keys.map((key) => `system.bonuses.${key}`);
const ATTACKS = bonuses(...WEAPONS.map((kind) => `${kind}.attack`));

/** By tag. */
const FIELDS: Record<string, string[]> = {
  test: [...bonuses("abilities.check", "abilities.save"), ...ATTACKS],
  skill: bonuses("abilities.skill"),
  save: bonuses("abilities.save"),
  attack: ATTACKS,
  ranged: bonuses("rwak.attack", "rsak.attack"),
  damage: bonuses(...WEAPONS.map((kind) => `${kind}.damage`)),
  defence: ["system.attributes.ac.bonus"],
  initiative: ["system.attributes.init.bonus"],
  strength: ["system.abilities.str.value"],
};

/** The check bonus of `test` already reaches these. */
const WITHIN_TEST = ["skill", "initiative"];

export const effects: Effects = {
  keys(source, tags) {
    if (numberAt(source, "system.abilities.str.value") === undefined) return [];
    // The bonus to hit points is ignored for a maximum that was typed in, as every monster's is.
    const isTyped = numberAt(source, "system.attributes.hp.max") !== undefined;
    const hp = [`system.attributes.hp.${isTyped ? "max" : "bonuses.overall"}`];
    const distinct = tags.filter((tag) => !(tags.includes("test") && WITHIN_TEST.includes(tag)));
    return [...new Set(distinct.flatMap((tag) => (tag === "hp" ? hp : (FIELDS[tag] ?? []))))];
  },
};
