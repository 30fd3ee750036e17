import { numberAt, textAt } from "./paths.js";

/** Smallest first, by the keys that the d20 systems share. */
export const SIZES = ["fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col"];

/** pf1 counts the size that a creature has now along that list. D35E keeps it apart from the natural one. */
export const sizeOf = (system: unknown): string | undefined =>
  SIZES[numberAt(system, "traits.size.value") ?? -1] ??
  ["actualSize", "size.value", "size"].map((path) => textAt(system, `traits.${path}`)).find(Boolean);
