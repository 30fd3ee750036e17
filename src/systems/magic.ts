// Where each game system keeps spells, slots and magic points.
import { range, sum } from "../rules/numbers.js";
import type { LiveActor } from "./adapter.js";
import { adapterFor } from "./index.js";
import { numberAt, textAt, valueAt } from "./paths.js";
import { itemsOf } from "./readings.js";

/** Whose spell list to go by, where one spell has several levels. */
export type SpellList = "wizard" | "cleric";

interface Magic {
  /** The item type of a plain object, such as a book. */
  thing: string;
  /** The path of a spell item's level. */
  level?: string;
  /** The level of a spell that is on nobody's sheet, where that depends on who learns it. */
  listedLevel?(spell: object, list: SpellList): number | undefined;
  /** Whether it has a level and yet is not learned from a book. */
  takesNoPage?(spell: object): boolean;
  slots?(actor: LiveActor, level: number): number | undefined;
  /** What a spell must forget of its last owner, as dotted paths. */
  adoption?(actor: LiveActor, spell: object): Record<string, unknown>;
}

const listAt = (root: object, path: string): unknown[] => {
  const list = valueAt(root, path);
  return Array.isArray(list) ? list : [];
};

const thirdEdition: Magic = {
  thing: "loot",
  level: "system.level",
  // D35E keeps pairs such as ["Wizard", 3], and pf1 an object by class.
  listedLevel(spell, list) {
    const pairs = listAt(spell, "system.learnedAt.class");
    const pair = pairs.find((one) => textAt(one, "0")?.toLowerCase().includes(list));
    return numberAt(pair, "1") ?? numberAt(spell, `system.learnedAt.class.${list}`);
  },
  slots: ({ system }, level) =>
    numberAt(system, `attributes.spells.spellbooks.primary.spells.spell${level}.max`),
  adoption: () => ({ "system.spellbook": "primary" }),
};

/** dnd5e puts a copy of a spell on the sheet for each wand or feature that casts it. */
const LENT_BY = "flags.dnd5e.cachedFor";
const LENDERS_EFFECT = "dnd5espellchange";

/** pf2e's spellcasting entries that have slots, prepared ones first. The others hold focus, innate and item spells. */
const entriesOf = (actor: LiveActor) =>
  ["prepared", "spontaneous"].flatMap((kind) =>
    itemsOf(actor, "spellcastingEntry").filter((entry) => textAt(entry, "system.prepared.value") === kind),
  );

const SYSTEMS: Record<string, Magic> = {
  dnd5e: {
    thing: "loot",
    level: "system.level",
    // An NPC's own spells are lent by its Spellcasting feature.
    takesNoPage: (spell) => Boolean(textAt(spell, LENT_BY)) && textAt(spell, "parent.type") === "character",
    slots: ({ system }, level) => numberAt(system, `spells.spell${level}.max`),
    // With no source, the system files it under the learner's class.
    adoption: (_, spell) => ({
      effects: listAt(spell, "effects").filter((effect) => textAt(effect, "_id") !== LENDERS_EFFECT),
      "system.method": "spell",
      "system.prepared": 0,
      "system.sourceItem": "",
      ...(textAt(spell, LENT_BY) && { [LENT_BY]: null }),
    }),
  },
  pf2e: {
    thing: "equipment",
    level: "system.level.value",
    takesNoPage: (spell) =>
      Boolean(valueAt(spell, "system.ritual")) ||
      listAt(spell, "system.traits.value").some((trait) => trait === "cantrip" || trait === "focus"),
    slots: (actor, level) =>
      sum(entriesOf(actor).map((entry) => numberAt(entry, `system.slots.slot${level}.max`) ?? 0)),
    // The sheet shows a spell under the entry that it names.
    adoption(actor, spell) {
      const entries = entriesOf(actor).map((entry) => textAt(entry, "id"));
      const last = textAt(spell, "system.location.value");
      return entries.includes(last) ? {} : { "system.location.value": entries[0] ?? null };
    },
  },
  pf1: thirdEdition,
  D35E: thirdEdition,
  ose: {
    thing: "item",
    level: "system.lvl",
    slots: ({ system }, level) => numberAt(system, `spells.slots.${level}.max`),
    adoption: () => ({ "system.memorized": 0, "system.cast": 0 }),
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

/** The level that a spell from a compendium or the sidebar takes on being learned, as a dotted path. */
export function listedLevel(systemId: string, spell: object, list: SpellList): { "system.level"?: number } {
  const listed = (one: SpellList) => magicOf(systemId)?.listedLevel?.(spell, one);
  const level = valueAt(spell, "parent") ? undefined : (listed(list) ?? listed("wizard") ?? listed("cleric"));
  return level === undefined ? {} : { "system.level": level };
}

/** Undefined for an item that is not a spell, or not one for a book. */
export function spellLevelOf(systemId: string, item: object, list: SpellList): number | undefined {
  const magic = magicOf(systemId);
  if (valueAt(item, "type") !== "spell" || magic?.takesNoPage?.(item)) return undefined;
  return listedLevel(systemId, item, list)["system.level"] ?? numberAt(item, magic?.level ?? "system.level");
}

/** By spell level, the first level first. Empty if the sheet gives none. */
export function readSlots(systemId: string, actor: LiveActor): number[] {
  const slots = range(1, 10).map((level) => Math.min(magicOf(systemId)?.slots?.(actor, level) ?? 0, 30));
  return slots.slice(0, slots.findLastIndex((count) => count > 0) + 1);
}

export const spellAdoption = (systemId: string, actor: LiveActor, spell: object): Record<string, unknown> =>
  magicOf(systemId)?.adoption?.(actor, spell) ?? {};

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
