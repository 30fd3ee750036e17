// Where each game system keeps spells, slots and magic points.
import { range, sum } from "../rules/numbers.js";
import type { LiveActor } from "./adapter.js";
import { adapterFor } from "./index.js";
import { numberAt, textAt, valueAt } from "./paths.js";
import { itemsOf } from "./readings.js";

interface Magic {
  /** The item type of a plain object, such as a book. */
  thing: string;
  /** The path of a spell item's level. */
  level?: string;
  slots?(actor: LiveActor, level: number): number | undefined;
}

const thirdEdition: Magic = {
  thing: "loot",
  level: "system.level",
  slots: ({ system }, level) =>
    numberAt(system, `attributes.spells.spellbooks.primary.spells.spell${level}.max`),
};

const SYSTEMS: Record<string, Magic> = {
  dnd5e: {
    thing: "loot",
    level: "system.level",
    slots: ({ system }, level) => numberAt(system, `spells.spell${level}.max`),
  },
  pf2e: {
    thing: "equipment",
    level: "system.level.value",
    slots: (actor, level) =>
      sum(
        itemsOf(actor, "spellcastingEntry").map(
          (entry) => numberAt(entry, `system.slots.slot${level}.max`) ?? 0,
        ),
      ),
  },
  pf1: thirdEdition,
  D35E: thirdEdition,
  ose: {
    thing: "item",
    level: "system.lvl",
    slots: ({ system }, level) => numberAt(system, `spells.slots.${level}.max`),
  },
  "swords-wizardry": {
    thing: "item",
    level: "system.spellLevel",
    slots: ({ system }, level) => numberAt(system, `spellSlots.${level}.max`),
  },
  "age-system": { thing: "equipment" },
  worldbuilding: { thing: "item" },
};

const magicOf = (systemId: string): Magic | undefined => SYSTEMS[adapterFor(systemId)?.ids[0] ?? systemId];

export const thingType = (systemId: string): string | undefined => magicOf(systemId)?.thing;

/** Undefined for an item that is not a spell. */
export const spellLevelOf = (systemId: string, item: object): number | undefined =>
  valueAt(item, "type") === "spell" ? numberAt(item, magicOf(systemId)?.level ?? "system.level") : undefined;

/** By spell level, the first level first. Empty if the sheet gives none. */
export function readSlots(systemId: string, actor: LiveActor): number[] {
  const slots = range(1, 10).map((level) => Math.min(magicOf(systemId)?.slots?.(actor, level) ?? 0, 30));
  return slots.slice(0, slots.findLastIndex((count) => count > 0) + 1);
}

/** What a spell must forget of its last owner, as dotted paths. */
export function spellAdoption(systemId: string, actor: LiveActor, spell: object): Record<string, unknown> {
  if (magicOf(systemId) === SYSTEMS.ose) return { "system.memorized": 0, "system.cast": 0 };
  // pf2e shows a spell only under one of the actor's spellcasting entries.
  const entries = itemsOf(actor, "spellcastingEntry").map((entry) => textAt(entry, "id"));
  const isAstray = entries.length > 0 && !entries.includes(textAt(spell, "system.location.value"));
  return isAstray ? { "system.location.value": entries[0] } : {};
}

export const MAGIC_POINTS = "system.powerPoints.value";
const NECROMANCY = /necroman|death (arcana|magic)/i;

const ageAbility = ({ system }: LiveActor, key: string) => numberAt(system, `abilities.${key}.total`);
const named = (actor: LiveActor, type: string, name: RegExp) =>
  itemsOf(actor, type).find((item) => name.test(textAt(item, "name") ?? ""));

/** What an AGE sheet says of a necromancer. A talent's `degree` counts from 0, for a novice. */
export function readNecromancer(systemId: string, actor: LiveActor) {
  if (adapterFor(systemId)?.family !== "age") return {};
  const talent = named(actor, "talent", NECROMANCY);
  return {
    degree: talent && (numberAt(talent, "system.degree") ?? 0),
    intelligence: ageAbility(actor, "int"),
    willpower: ageAbility(actor, "will"),
    points: numberAt(actor, MAGIC_POINTS),
    hasFocus: named(actor, "focus", NECROMANCY) ? true : undefined,
  };
}

/** An AGE ability with its focus, if the actor has that. Undefined on any other game system. */
export function readResistance(systemId: string, actor: LiveActor, ability: string, focus: string) {
  const base = adapterFor(systemId)?.family === "age" ? ageAbility(actor, ability) : undefined;
  const item = named(actor, "focus", new RegExp(focus.replace("-", ".?"), "i"));
  return base === undefined ? undefined : base + (numberAt(item, "system.finalValue") ?? 0);
}
