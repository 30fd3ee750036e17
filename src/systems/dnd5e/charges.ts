import type { Charges } from "../game-system.js";
import { numberAt, textAt, valueAt } from "../paths.js";

/** The system gives most consumables one use, which is the piece itself. */
export function chargesOf(item: object): Charges | undefined {
  const [most = 0, spent = 0] = ["max", "spent"].map((key) => numberAt(item, `system.uses.${key}`));
  const comesBack = valueAt(item, "system.uses.recovery.0") !== undefined;
  if (!most || (most === 1 && textAt(item, "type") === "consumable" && !comesBack)) return undefined;
  const usesUpPiece = valueAt(item, "system.uses.autoDestroy") === true;
  return { left: most - spent, most, path: "system.uses.spent", countsSpent: true, usesUpPiece };
}
