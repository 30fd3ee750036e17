// For game systems that work out resistances only inside their own dialogs and chat cards.
import { sum } from "../rules/numbers.js";
import { defenceAgainst, ENERGIES, sharesKind } from "../rules/war/kinds.js";
import type { Hurt } from "./game-system.js";
import type { TroopSheet } from "./troop.js";

/** Weaknesses come before resistances. Damage reduction counts once a blow, against all that is not energy. */
export function throughDefences(sheet: TroopSheet, blow: Hurt[]): number {
  const { immune = "", resists = "", vulnerable = "", dr = 0, bypass = "" } = sheet;
  const parts = blow.map(({ amount, kinds: list }) => {
    const kinds = list.join(", ");
    const worse = defenceAgainst({ immune, resists: "", vulnerable }, kinds)?.(amount) ?? amount;
    const left = defenceAgainst({ immune: "", resists }, kinds)?.(worse) ?? worse;
    return {
      left,
      isReduced: !sharesKind(kinds, [...ENERGIES, "penetrating"].join()) && !sharesKind(kinds, bypass),
    };
  });
  const total = (reduced: boolean) =>
    sum(parts.map(({ left, isReduced }) => (isReduced === reduced ? left : 0)));
  return Math.max(0, total(true) - dr) + total(false);
}
