/** Smallest first, by the keys that the d20 systems share. */
export const SIZES = ["fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col"];
