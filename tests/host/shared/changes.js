// How an update changes a document's source: objects merge and arrays are replaced whole. `-=key` deletes and `==key`
// replaces. Evidence: foundryvtt/foundryvtt issues 10833 and 8176, and `common/data/operators.d.mts` in the v14 types.
import { deepClone, equals, isPlain } from "./utils/objects.js";

export class ForcedDeletion {
  static create() {
    return new this();
  }
}

export class ForcedReplacement {
  constructor(value) {
    this.value = value;
  }
  static create(value) {
    return new this(value);
  }
}

const mapEntries = (object, change) => Object.fromEntries(Object.entries(object).map(change));

/** The operators of v14 travel here as the special keys of v13. */
export const withSpecialKeys = (changes) =>
  mapEntries(changes, ([key, value]) => {
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    if (value instanceof ForcedReplacement) return [`==${key}`, value.value];
    return [key, isPlain(value) ? withSpecialKeys(value) : value];
  });

export const withOperators = (changes) =>
  mapEntries(changes, ([key, value]) => {
    if (key.startsWith("-=")) return [key.slice(2), new ForcedDeletion()];
    return [key, isPlain(value) ? withOperators(value) : value];
  });

export function merge(source, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) delete source[key.slice(2)];
    else if (key.startsWith("=="))
      source[key.slice(2)] = isPlain(value) ? merge({}, value) : deepClone(value);
    else if (isPlain(value)) source[key] = merge(isPlain(source[key]) ? source[key] : {}, value);
    else if (value !== undefined) source[key] = deepClone(value);
  }
  return source;
}

/** The least changes that turn `before` into `after`. */
export function difference(before, after) {
  const changes = {};
  for (const key of Object.keys({ ...before, ...after })) {
    const [was, is] = [before[key], after[key]];
    if (equals(was, is)) continue;
    if (is === undefined) changes[`-=${key}`] = null;
    else changes[key] = isPlain(was) && isPlain(is) ? difference(was, is) : is;
  }
  return changes;
}
