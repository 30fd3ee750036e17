// What the stand-ins for the game systems share.

const isPlain = (value) => value?.constructor === Object;

/** A copy of `source` with whatever it leaves out taken from `defaults`. */
export function under(defaults, source) {
  if (source === undefined) return structuredClone(defaults);
  if (!isPlain(defaults) || !isPlain(source)) return structuredClone(source);
  const keys = Object.keys({ ...defaults, ...source });
  return Object.fromEntries(keys.map((key) => [key, under(defaults[key], source[key])]));
}

/** A `withDefaults` from the defaults of each actor type and item type. */
export const defaultsFrom = (actors, items) => (source) => ({
  ...source,
  system: under(actors[source.type] ?? {}, source.system),
  items: (source.items ?? []).map((item) => ({
    ...item,
    system: under(items[item.type] ?? {}, item.system),
  })),
});

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];

export const byKey = (keys, make) => Object.fromEntries(keys.map((key, index) => [key, make(key, index)]));

export const total = (list, amountOf) => list.reduce((sum, entry) => sum + (Number(amountOf(entry)) || 0), 0);

export const d20Modifier = (score) => Math.floor((score - 10) / 2);

export { Collection } from "../shared/utils/collection.js";
