import type { Charges } from "../game-system.js";
import { numberAt, valueAt } from "../paths.js";

export function chargesOf(item: object): Charges | undefined {
  const [most = 0, left = 0] = ["max", "value"].map((key) => numberAt(item, `system.uses.${key}`));
  const usesUpPiece = valueAt(item, "system.uses.autoDestroy") === true;
  return most > 1 || (most === 1 && !usesUpPiece)
    ? { left, most, path: "system.uses.value", usesUpPiece }
    : undefined;
}
