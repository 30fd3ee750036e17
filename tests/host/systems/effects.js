// Active Effects as dnd5e applies them, without its schemas: what a field now holds tells what kind it is.
// Evidence: foundryvtt/dnd5e, module/documents/active-effect.mjs and module/data/fields/formula-field.mjs.
import { CHANGE_TYPES, parsed } from "../shared/data/data-field.js";
import { getProperty, setProperty } from "../shared/utils/objects.js";

const effectsOf = (document) => [...(document.effects ?? [])].filter(({ disabled }) => !disabled);
const isEnchantment = ({ type }) => type === "enchantment";

function isSuppressed({ type, system }) {
  const mustBeWorn = type !== "consumable" || ["rod", "trinket", "wand"].includes(system.type.value);
  return (mustBeWorn && system.equipped === false) || (system.attunement === "required" && !system.attuned);
}

/** The actor's own and those that its items pass on, if they are in force (`appliedEffects` in the types). */
export function appliedEffects(actor) {
  const fromItems = [...actor.items]
    .filter((item) => !isSuppressed(item))
    .flatMap((item) => effectsOf(item).filter((effect) => effect.transfer));
  return [...effectsOf(actor), ...fromItems].filter((effect) => !isEnchantment(effect));
}

/** An enchantment that an item bestows has no origin, and one that lies on it has. */
export const enchantmentsOn = (item) => effectsOf(item).filter((one) => isEnchantment(one) && one.origin);

const ON_NUMBERS = {
  add: (a, b) => a + b,
  multiply: (a, b) => a * b,
  upgrade: Math.max,
  downgrade: Math.min,
};
const ON_FORMULAS = {
  add: "$1 + $2",
  multiply: "($1) * ($2)",
  upgrade: "max($1, $2)",
  downgrade: "min($1, $2)",
};

function changed(current, type, value) {
  if (Array.isArray(current)) return [...(type === "add" ? current : []), ...[parsed(value)].flat()];
  if (typeof current === "number") return ON_NUMBERS[type]?.(current, Number(value)) ?? Number(value);
  if (typeof current !== "string") return parsed(value);
  if (String(value).includes("{}")) return value.replace("{}", current);
  return current && type in ON_FORMULAS
    ? ON_FORMULAS[type].replace("$1", current).replace("$2", value)
    : String(value);
}

/** Advantage and disadvantage are counted, and cancel each other whatever their numbers. */
export function addEdge(holder, mode) {
  const roll = (holder.roll ??= {});
  roll.modeCounts ??= {
    advantages: { count: Number(roll.mode === 1) },
    disadvantages: { count: Number(roll.mode === -1) },
  };
  const { advantages, disadvantages } = roll.modeCounts;
  (mode > 0 ? advantages : disadvantages).count++;
  roll.mode = Math.sign(advantages.count) - Math.sign(disadvantages.count);
}

export function applyEffects(document, effects) {
  const changes = effects
    .flatMap((effect) => effect.system?.changes ?? effect.changes ?? [])
    .map(({ mode, type = CHANGE_TYPES[mode], ...change }) => ({ ...change, type }))
    .filter(({ key, type }) => /^(system\.|flags\.|name$)/.test(key) && type !== "custom");
  const priority = (change) => change.priority ?? CHANGE_TYPES.indexOf(change.type) * 10;

  for (const { key, type, value } of changes.sort((a, b) => priority(a) - priority(b))) {
    const holder = key.endsWith(".roll.mode") && getProperty(document, key.replace(".roll.mode", ""));
    if (holder && type === "add") addEdge(holder, Number(value));
    else if (key === "name" && type === "add") document.name += value;
    else setProperty(document, key, changed(getProperty(document, key), type, value));
  }
}
