import { bestOf } from "../numbers.js";
import { isStanding, troopOf, type Unit } from "./battle.js";
import { bearing, distance, type Field, type Point } from "./field.js";

/** Short enough that nobody steps over a lone soldier, or stops out of reach of whoever blocked them. */
const STRIDE = 3;
/** The room left between two units that have closed. */
const ARMS_LENGTH = 2;

const AXES = [
  ["x", "y"],
  ["y", "x"],
] as const;
const SIGNS = [1, -1];

const overlap = (a: Point, b: Point, across: number, down = across) =>
  Math.abs(a.x - b.x) < across && Math.abs(a.y - b.y) < down;

const OPEN_GROUND = () => false;

/** Whether the unit would stand on bad ground there. Ground that it is on already does not hold it. */
function groundTest(field: Field, unit: Unit): (at: Point) => boolean {
  if (field.obstacles.length === 0 || troopOf(field.battle, unit).flight) return OPEN_GROUND;
  const half = field.half(unit);
  const tests = field.obstacles
    .map((box) => (at: Point) => overlap(at, box, half + box.width / 2, half + box.height / 2))
    .filter((isOn) => !isOn(unit));
  return (at) => tests.some((isOn) => isOn(at));
}

/**
 * Moves a unit along a path, and returns how far it got. It stops at an enemy, edges along bad ground, and passes
 * through friends but does not halt among them. Fliers pass over everything.
 */
export function walk(field: Field, unit: Unit, path: readonly Point[], allowance: number): number {
  if (path.length === 0) return 0;
  const half = field.half(unit);
  const others: { other: Unit; room: number; isEnemy: boolean }[] = [];
  for (const other of field.near(unit, allowance)) {
    const room = half + field.half(other);
    if (isStanding(other) && !overlap(unit, other, room))
      others.push({ other, room, isEnemy: field.areEnemies(unit, other) });
  }
  const isBad = groundTest(field, unit);
  const flies = troopOf(field.battle, unit).flight;

  let at: Point = { x: unit.x, y: unit.y };
  let halt = { at, walked: 0 };
  let walked = 0;
  walking: for (const goal of path) {
    for (let left = distance(at, goal); left > 0.5 && walked < allowance; left = distance(at, goal)) {
      const stride = Math.min(STRIDE, left, allowance - walked);
      const dx = goal.x - at.x;
      const dy = goal.y - at.y;
      let next = { x: at.x + (dx * stride) / left, y: at.y + (dy * stride) / left };
      if (isBad(next)) {
        const aside = [
          ...(Math.abs(dx) >= 1
            ? [{ x: at.x + Math.sign(dx) * Math.min(stride, Math.abs(dx)), y: at.y }]
            : []),
          ...(Math.abs(dy) >= 1
            ? [{ x: at.x, y: at.y + Math.sign(dy) * Math.min(stride, Math.abs(dy)) }]
            : []),
        ].find((point) => !isBad(point));
        if (!aside) break walking;
        next = aside;
      }
      const spot = { x: Math.round(next.x) + 0, y: Math.round(next.y) + 0 };
      let isFree = !isBad(spot);
      for (const { other, room, isEnemy } of others) {
        if (!overlap(spot, other, room)) continue;
        if (isEnemy && !flies) break walking;
        isFree = false;
      }
      at = next;
      walked += stride;
      if (isFree) halt = { at: spot, walked };
    }
  }
  if (distance(unit, halt.at) === 0) return 0;
  unit.facing = bearing(unit, halt.at);
  field.moveTo(unit, halt.at);
  return Math.round(halt.walked);
}

/** The shortest way to a free face of the target, round one corner at most. Failing that, straight at it. */
export function pathToMelee(field: Field, unit: Unit, target: Unit): Point[] {
  const half = field.half(unit);
  const room = half + field.half(target);
  const out = Math.ceil(room) + ARMS_LENGTH;
  const offset = { x: unit.x - target.x, y: unit.y - target.y };
  const crowd = field
    .near(target, 2 * half + ARMS_LENGTH + 1)
    .filter((other) => other !== unit && isStanding(other));
  const isBad = groundTest(field, unit);
  const paths: Point[][] = [];
  for (const [axis, other] of AXES) {
    for (const sign of SIGNS) {
      const isFacing = offset[axis] * sign >= room;
      if (!isFacing && Math.abs(offset[other]) < room) continue;
      const face =
        axis === "x" ? { x: target.x + sign * out, y: target.y } : { x: target.x, y: target.y + sign * out };
      if (isBad(face) || crowd.some((one) => overlap(face, one, half + field.half(one)))) continue;
      paths.push(
        isFacing ? [face] : [{ ...face, [other]: target[other] + Math.sign(offset[other]) * out }, face],
      );
    }
  }
  // With no face free, a reserve that is already at its friends' backs waits there.
  const isBehind = (one: Unit) =>
    !field.areEnemies(unit, one) &&
    field.gap(unit, one) <= STRIDE &&
    field.gap(one, target) <= field.house.engagedWithin;
  if (
    paths.length === 0 &&
    crowd.some((one) => isBehind(one) && distance(one, target) < distance(unit, target) - half)
  )
    return [];
  const lengthOf = (path: Point[]) => distance(unit, path[0]!) + distance(path[0]!, path.at(-1)!);
  return bestOf(paths, (path) => -lengthOf(path)) ?? [{ x: target.x, y: target.y }];
}

/** Straight away from an enemy or, with none about, on the way that it faces. */
export function pathAway(unit: Unit, enemy: Unit | undefined, feet: number): Point[] {
  const angle = ((enemy ? bearing(enemy, unit) : unit.facing) * Math.PI) / 180;
  return [{ x: unit.x + Math.cos(angle) * feet, y: unit.y + Math.sin(angle) * feet }];
}

/** Turns a unit and those that it touches to face whoever is to their front. Contact ends any hiding. */
export function squareUp(field: Field, unit: Unit): void {
  const engaged = field.engagedWith(unit);
  if (engaged.length === 1 && unit.foe === engaged[0]!.id && engaged[0]!.foe === unit.id && !unit.hidden)
    return;
  for (const one of [unit, ...engaged]) {
    const front = field.frontOf(one, one === unit ? engaged : undefined);
    one.foe = front?.id ?? 0;
    if (!front) continue;
    one.facing = bearing(one, front);
    one.hidden = false;
  }
}
