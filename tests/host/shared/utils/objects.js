// The part of `foundry.utils` that works on plain data. Evidence: `common/utils/helpers.d.mts`.

export const isPlain = (value) =>
  typeof value === "object" &&
  value !== null &&
  [Object.prototype, null].includes(Object.getPrototypeOf(value));

export function getType(value) {
  if (typeof value !== "object") return typeof value;
  if (value === null) return "null";
  if (isPlain(value)) return "Object";
  const known = ["Array", "Set", "Map", "Promise", "Error", "HTMLElement"];
  return known.find((name) => globalThis[name] && value instanceof globalThis[name]) ?? "Unknown";
}

/** Instances of classes, sets among them, are not copied. */
export function deepClone(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((inner) => deepClone(inner));
  if (value instanceof Date) return new Date(value);
  if (!isPlain(value)) return value;
  const copy = {};
  for (const key of Object.keys(value)) copy[key] = deepClone(value[key]);
  return copy;
}

export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export function deepFreeze(value) {
  if (isPlain(value) || Array.isArray(value)) Object.values(value).forEach((inner) => deepFreeze(inner));
  return Object.freeze(value);
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  return (isPlain(value) || Array.isArray(value)) && Object.keys(value).length === 0;
}

export function equals(a, b) {
  if (a === b) return true;
  if (a instanceof Set && b instanceof Set) return a.size === b.size && [...a].every((one) => b.has(one));
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((one, i) => equals(one, b[i]));
  return isPlain(a) && isPlain(b) && Object.keys({ ...a, ...b }).every((key) => equals(a[key], b[key]));
}

/** The object that holds the end of a path, and the last key, if the path leads anywhere. */
function follow(object, path) {
  if (!path || !object || typeof object !== "object") return undefined;
  if (path in object) return [object, path];
  let holder;
  let value = object;
  const keys = path.split(".");
  for (const key of keys) {
    if (!value || typeof value !== "object" || !(key in value)) return undefined;
    [holder, value] = [value, value[key]];
  }
  return [holder, keys.at(-1)];
}

export const hasProperty = (object, path) => follow(object, path) !== undefined;

export function getProperty(object, path) {
  const [holder, key] = follow(object, path) ?? [];
  return holder?.[key];
}

export function deleteProperty(object, path) {
  const [holder, key] = follow(object, path) ?? [];
  return holder !== undefined && delete holder[key];
}

export function setProperty(object, path, value) {
  if (!path) return false;
  const keys = path.split(".");
  const last = keys.pop();
  const holder = keys.reduce((node, key) => (node[key] ??= {}), object);
  if (last in holder && holder[last] === value) return false;
  holder[last] = value;
  return true;
}

/** Dotted keys expand inside arrays too (foundryvtt/foundryvtt issue 13090). */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) {
    const keys = path.split(".");
    const last = keys.pop();
    const step = (node, key) => (node[key] && typeof node[key] === "object" ? node[key] : (node[key] = {}));
    const holder = keys.reduce(step, expanded);
    const next = expandObject(inner);
    holder[last] = isPlain(holder[last]) && isPlain(next) ? { ...holder[last], ...next } : next;
  }
  return expanded;
}

export function flattenObject(object) {
  const flat = {};
  for (const [key, value] of Object.entries(object)) {
    if (!isPlain(value) || isEmpty(value)) flat[key] = value;
    else for (const [path, inner] of Object.entries(flattenObject(value))) flat[`${key}.${path}`] = inner;
  }
  return flat;
}

export const isDeletionKey = (key) => typeof key === "string" && /^(-=|==)/.test(key);

export function mergeObject(original, other = {}, options = {}) {
  if (typeof original !== "object" || !original || typeof (other ??= {}) !== "object")
    throw new Error("One of original or other are not Objects!");
  const {
    insertKeys = true,
    insertValues = true,
    overwrite = true,
    recursive = true,
    inplace = true,
  } = options;
  const deletes = options.performDeletions ?? options.applyOperators;
  const isDotted = (object) => Object.keys(object).some((key) => key.includes("."));

  function mergeInto(target, source, mayInsert) {
    for (const [key, value] of Object.entries(source)) {
      if (deletes && key.startsWith("-=")) delete target[key.slice(2)];
      else if (deletes && key.startsWith("==")) target[key.slice(2)] = value;
      else if (!Object.hasOwn(target, key)) {
        if (mayInsert) target[key] = isPlain(value) ? mergeInto({}, value, "all") : value;
      } else if (recursive && isPlain(value) && typeof target[key] === "object" && isMergeable(target[key]))
        mergeInto(target[key], value, insertValues);
      else if (overwrite || target[key] === undefined) target[key] = value;
    }
    return target;
  }
  const isMergeable = (value) => ["Object", "Unknown"].includes(getType(value));

  const target = inplace ? original : deepClone(original);
  if (isPlain(target) && isDotted(target)) {
    const expanded = expandObject(target);
    for (const key of Object.keys(target)) delete target[key];
    Object.assign(target, expanded);
  }
  return mergeInto(target, isDotted(other) ? expandObject(other) : other, insertKeys);
}

/** What `other` has that `original` lacks, or has otherwise. */
export function diffObject(original, other, { inner = false, deletionKeys = false } = {}) {
  const entries = Object.entries(other).flatMap(([key, value]) => {
    if (deletionKeys && isDeletionKey(key))
      return key[0] === "=" || key.slice(2) in original ? [[key, value]] : [];
    if (inner && !(key in original)) return [];
    if (!isPlain(value) || !isPlain(original[key])) return equals(original[key], value) ? [] : [[key, value]];
    const within = diffObject(original[key], value, { inner, deletionKeys });
    return isEmpty(within) ? [] : [[key, within]];
  });
  return Object.fromEntries(entries);
}

/** The part of `source` for which `template` has keys. */
export function filterObject(source, template) {
  const kept = Object.entries(source).filter(([key]) => key in template);
  const narrowed = ([key, value]) =>
    isPlain(value) && isPlain(template[key]) ? [key, filterObject(value, template[key])] : [key, value];
  return Object.fromEntries(kept.map(narrowed));
}

export const invertObject = (object) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [value, key]));
