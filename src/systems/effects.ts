// The game system's own fields for what a modifier applies to, so that an Active Effect can put it on the sheet.
import type { Modifier } from "../rules/dice/modifiers.js";
import { numberAt, textAt } from "./paths.js";

const WEAPONS = ["mwak", "rwak", "msak", "rsak"];
const bonuses = (...keys: string[]) => keys.map((key) => `system.bonuses.${key}`);
const ATTACKS = bonuses(...WEAPONS.map((kind) => `${kind}.attack`));

/** By tag. */
const DND5E: Record<string, string[]> = {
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

/** `source` is the actor's stored data. Empty where the kit knows no field. */
export function effectKeys(systemId: string, source: object, { tags }: Pick<Modifier, "tags">): string[] {
  if (systemId !== "dnd5e" || numberAt(source, "system.abilities.str.value") === undefined) return [];
  // The bonus to hit points is ignored for a maximum that was typed in, as every monster's is.
  const isTyped = numberAt(source, "system.attributes.hp.max") !== undefined;
  const hp = [`system.attributes.hp.${isTyped ? "max" : "bonuses.overall"}`];
  const distinct = tags.filter((tag) => !(tags.includes("test") && WITHIN_TEST.includes(tag)));
  return [...new Set(distinct.flatMap((tag) => (tag === "hp" ? hp : (DND5E[tag] ?? []))))];
}

/** Where a maximum is derived and Active Effects do not reach it, an item carries extra hit points. */
export function hitPointItem(systemId: string, points: number): { type: string; system: object } | undefined {
  const formula = String(points);
  if (systemId === "pf2e") {
    const rules = [{ key: "FlatModifier", selector: "hp", value: points }];
    return { type: "effect", system: { rules, tokenIcon: { show: false } } };
  }
  if (systemId === "pf1") {
    const changes = [{ formula, operator: "add", target: "mhp", type: "untyped" }];
    return { type: "feat", system: { subType: "misc", changes } };
  }
  if (systemId === "D35E")
    return { type: "feat", system: { featType: "misc", changes: [[formula, "misc", "mhp", "untyped", 0]] } };
  return undefined;
}

/** AGE keeps a typed Health for each of its game modes. */
export const typedHealthPath = (systemId: string, actor: object): string | undefined =>
  systemId === "age-system"
    ? `system.gameMode.specs.${textAt(actor, "system.gameMode.selected")}.health`
    : undefined;
