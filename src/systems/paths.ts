/** What lies at a dotted path, through getters too. */
export function valueAt(root: unknown, path: string): unknown {
  let value = root;
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

/** Sheets keep numbers as text surprisingly often: `"+5"`, `"−1"`, `"30"`. */
export function numberAt(root: unknown, path: string): number | undefined {
  const value = valueAt(root, path);
  const text = typeof value === "string" ? value.replace("−", "-").replace(/^\s*([-+])\s+/, "$1") : "";
  const number = text.trim() === "" ? value : Number(text);
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

export function textAt(root: unknown, path: string): string | undefined {
  const value = valueAt(root, path);
  return typeof value === "string" ? value : undefined;
}

/** Calls one of the game system's own methods. */
export const callAt = (owner: unknown, method: string, ...args: unknown[]): unknown =>
  Reflect.apply(valueAt(owner, method) as () => unknown, owner, args);
