import { isOnField, Mark, troopOf, type OrderKind, type Unit } from "./battle.js";
import type { Field } from "./field.js";

export interface Order {
  kind: Exclude<OrderKind, "auto">;
  target: Unit | undefined;
  /** Whether somebody named the target. Only then is a router struck, or one enemy of several in melee. */
  named: boolean;
}

export const isMove = ({ kind }: Order): boolean =>
  kind === "close" || kind === "withdraw" || kind === "march";

/** How far its ranged weapon carries, or 0. */
export function rangeOf(field: Field, unit: Unit): number {
  const { ranged } = troopOf(field.battle, unit);
  return ranged ? ranged.increment * field.house[ranged.thrown ? "thrownIncrements" : "shotIncrements"] : 0;
}

export function canBlast(field: Field, unit: Unit, target: Unit): boolean {
  const { area } = troopOf(field.battle, unit);
  return area !== null && !(unit.marks & Mark.areaSpent) && field.gap(unit, target) <= area.range;
}

/** What a unit will do as things stand. Left to itself it strikes what it can, and otherwise closes with the nearest enemy. */
export function orderOf(field: Field, unit: Unit, engaged = field.engagedWith(unit)): Order {
  const chosen = field.unit(unit.target);
  const named = chosen !== undefined && isOnField(chosen) && field.areEnemies(unit, chosen);
  const target = named ? chosen : (field.frontOf(unit, engaged) ?? field.nearestEnemy(unit));
  if (unit.order !== "auto" && unit.order !== "close") return { kind: unit.order, target, named };
  if (!target) return { kind: "hold", target, named };

  const gap = field.gap(unit, target);
  const { ranged } = troopOf(field.battle, unit);
  const canShoot =
    ranged !== null &&
    !ranged.thrown &&
    gap < Math.min(rangeOf(field, unit), ranged.increment * field.house.shootWithin);
  const isContent =
    unit.order === "auto" && (engaged.length > 0 || canShoot || canBlast(field, unit, target));
  return { kind: isContent || gap <= field.house.engagedWithin ? "hold" : "close", target, named };
}
