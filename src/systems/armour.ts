import type { LiveActor } from "./adapter.js";
import { numberAt, textAt, valueAt } from "./paths.js";
import { itemsOf } from "./readings.js";

export interface Armour {
  /** Heavier than leather. */
  heavy: boolean;
  /** What a shield adds to the sheet's armour class. */
  shield: number;
  /** Gives disadvantage to Stealth. Other games' armour penalties are already in the skill. */
  noisy: boolean;
}

const isHeavy = (...grades: (string | undefined)[]) =>
  grades.some((grade) => /medium|heavy/i.test(grade ?? ""));

const equipped = (actor: LiveActor, type: string) =>
  itemsOf(actor, type).filter((item) => valueAt(item, "system.equipped") === true);

function thirdEdition(actor: LiveActor, kindPath: string): Partial<Armour> {
  const worn = (kind: string) => equipped(actor, "equipment").find((item) => textAt(item, kindPath) === kind);
  return {
    heavy: isHeavy(textAt(worn("armor"), "system.equipmentSubtype")),
    shield: numberAt(worn("shield"), "system.armor.value") ?? 0,
  };
}

const READERS: Record<string, (actor: LiveActor) => Partial<Armour>> = {
  dnd5e(actor) {
    const suit = valueAt(actor.system, "attributes.ac.equippedArmor.system");
    const properties = valueAt(suit, "properties");
    return {
      heavy: isHeavy(textAt(suit, "type.value")),
      shield: numberAt(actor.system, "attributes.ac.shield") ?? 0,
      noisy: properties instanceof Set && properties.has("stealthDisadvantage"),
    };
  },
  pf2e: (actor) => ({ heavy: isHeavy(textAt(actor, "wornArmor.system.category")) }),
  pf1: (actor) => thirdEdition(actor, "system.subType"),
  D35E: (actor) => thirdEdition(actor, "system.equipmentType"),
  ose(actor) {
    const worn = equipped(actor, "armor");
    const shield = worn.find((item) => textAt(item, "system.type") === "shield");
    return {
      heavy: isHeavy(...worn.map((item) => textAt(item, "system.type"))),
      shield: numberAt(shield, "system.aac.value") ?? 0,
    };
  },
  // It has no kinds of armour, and no way to take a piece off. A shield is worth 1, and leather 2.
  "swords-wizardry"(actor) {
    const worths = itemsOf(actor, "armor").map((item) => Math.abs(numberAt(item, "system.effectOnAC") ?? 0));
    return { heavy: worths.some((worth) => worth > 2), shield: Number(worths.includes(1)) };
  },
};

export const readArmour = (systemId: string, actor: LiveActor): Armour => ({
  heavy: false,
  shield: 0,
  noisy: false,
  ...READERS[systemId === "ose-dev" ? "ose" : systemId]?.(actor),
});

/** The names of a character's race or ancestry. In old-school games the class may say it instead. */
export const readAncestry = (actor: LiveActor): string[] =>
  [
    ...itemsOf(actor, "race", "ancestry").map((item) => textAt(item, "name")),
    textAt(actor.system, "ancestry"),
    textAt(actor.system, "race"),
  ].filter((name) => name !== undefined);

/** Ranks in a skill, by its key on the sheet. Undefined in a game that has none. */
export const readRanks = (systemId: string, actor: LiveActor, key: string): number | undefined =>
  ["pf1", "D35E"].includes(systemId)
    ? numberAt(actor.system, `skills.${key}.${systemId === "pf1" ? "rank" : "points"}`)
    : undefined;
