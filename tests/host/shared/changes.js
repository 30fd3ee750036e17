// How an update changes a document's source: objects merge, arrays are replaced whole, and dotted keys expand,
// inside arrays too. Evidence: foundryvtt/foundryvtt issues 10833, 8176 and 13090.

/** How both generations' deletions travel here. */
export const DELETE = "\u0000delete";

export const isPlain = (value) => value?.constructor === Object;

export function expand(value) {
  if (Array.isArray(value)) return value.map(expand);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) {
    const keys = path.split(".");
    const last = keys.pop();
    const parent = keys.reduce((node, key) => (isPlain(node[key]) ? node[key] : (node[key] = {})), expanded);
    const next = expand(inner);
    parent[last] = isPlain(parent[last]) && isPlain(next) ? { ...parent[last], ...next } : next;
  }
  return expanded;
}

/** Only what differs from the source, or undefined if nothing does. */
export function difference(source, changes) {
  const entries = Object.entries(changes).flatMap(([key, value]) => {
    if (value === DELETE) return key in source ? [[key, value]] : [];
    if (isPlain(value) && isPlain(source[key])) {
      const inner = difference(source[key], value);
      return inner ? [[key, inner]] : [];
    }
    return value === undefined || JSON.stringify(value) === JSON.stringify(source[key]) ? [] : [[key, value]];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

export function merge(source, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (value === DELETE) delete source[key];
    else if (isPlain(value)) source[key] = merge(isPlain(source[key]) ? source[key] : {}, value);
    else source[key] = structuredClone(value);
  }
  return source;
}
