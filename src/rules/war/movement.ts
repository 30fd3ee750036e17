import { isStanding, troopOf, type Unit } from "./battle.js";
import { bearing, distance, type Field, type Point, type Wanted } from "./field.js";

/** Short enough that nobody steps over a lone soldier, or stops out of reach of whoever blocked them. */
const STRIDE = 3;
/** The room left between two units that have closed. */
const ARMS_LENGTH = 2;

const AXES = ["x", "y"] as const;
const FACES = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: 0, y: -1 },
];

const overlap = (a: Point, b: Point, across: number, down = across) =>
  Math.abs(a.x - b.x) < across && Math.abs(a.y - b.y) < down;

/** Those whom it already stands among do not hold it. */
const isInTheWay: Wanted = (field, unit, other) =>
  isStanding(other) && !overlap(unit, other, field.half(unit) + field.half(other));

/** Whether the unit would stand on bad ground there. Ground that it is on already does not hold it. */
function groundTest(field: Field, unit: Unit): ((at: Point) => boolean) | undefined {
  if (field.obstacles.length === 0 || troopOf(field.battle, unit).flight) return undefined;
  const half = field.half(unit);
  const tests = field.obstacles
    .map((box) => (at: Point) => overlap(at, box, half + box.width / 2, half + box.height / 2))
    .filter((isOn) => !isOn(unit));
  return (at) => tests.some((isOn) => isOn(at));
}

/** The next stride along one axis alone, where the straight one would be on bad ground. */
function edgeAlong(at: Point, goal: Point, stride: number, isBad: (at: Point) => boolean): Point | undefined {
  for (const axis of AXES) {
    const left = goal[axis] - at[axis];
    const aside = { ...at, [axis]: at[axis] + Math.sign(left) * Math.min(stride, Math.abs(left)) };
    if (Math.abs(left) >= 1 && !isBad(aside)) return aside;
  }
  return undefined;
}

/**
 * Moves a unit along a path, and returns how far it got. It stops at an enemy, edges along bad ground, and passes
 * through friends but does not halt among them. Fliers pass over everything.
 */
export function walk(field: Field, unit: Unit, path: readonly Point[], allowance: number): number {
  if (path.length === 0) return 0;
  const half = field.half(unit);
  const others = field.near(unit, allowance, unit, isInTheWay);
  const isBad = groundTest(field, unit);
  const flies = troopOf(field.battle, unit).flight;

  // Plain numbers, since an army takes a great many strides.
  let { x, y } = unit;
  const halt = { x, y };
  let walked = 0;
  let walkedToHalt = 0;
  walking: for (const goal of path) {
    while (walked < allowance) {
      const left = Math.sqrt((goal.x - x) ** 2 + (goal.y - y) ** 2);
      if (left <= 0.5) break;
      const stride = Math.min(STRIDE, left, allowance - walked);
      const nextX = x + ((goal.x - x) * stride) / left;
      const nextY = y + ((goal.y - y) * stride) / left;
      if (isBad?.({ x: nextX, y: nextY })) {
        const aside = edgeAlong({ x, y }, goal, stride, isBad);
        if (!aside) break walking;
        ({ x, y } = aside);
      } else {
        x = nextX;
        y = nextY;
      }
      const spotX = Math.round(x) | 0;
      const spotY = Math.round(y) | 0;
      let isFree = !isBad?.({ x: spotX, y: spotY });
      for (const other of others) {
        const room = half + field.half(other);
        if (Math.abs(spotX - other.x) >= room || Math.abs(spotY - other.y) >= room) continue;
        if (!flies && field.areEnemies(unit, other)) break walking;
        isFree = false;
      }
      walked += stride;
      if (!isFree) continue;
      halt.x = spotX;
      halt.y = spotY;
      walkedToHalt = walked;
    }
  }
  if (halt.x === unit.x && halt.y === unit.y) return 0;
  unit.facing = bearing(unit, halt);
  field.moveTo(unit, halt);
  return Math.round(walkedToHalt);
}

function isTaken(field: Field, unit: Unit, at: Point, crowd: readonly Unit[]): boolean {
  for (const one of crowd)
    if (one !== unit && isStanding(one) && overlap(at, one, field.half(unit) + field.half(one))) return true;
  return false;
}

/** Whether it is a reserve, already at the backs of friends who are fighting the target. */
function isInReserve(field: Field, unit: Unit, target: Unit, crowd: readonly Unit[]): boolean {
  for (const one of crowd) {
    if (one === unit || !isStanding(one) || field.areEnemies(unit, one)) continue;
    const isBetween = distance(one, target) < distance(unit, target) - field.half(unit);
    if (isBetween && field.gap(unit, one) <= STRIDE && field.gap(one, target) <= field.house.engagedWithin)
      return true;
  }
  return false;
}

/** The shortest way to a free face of the target, round one corner at most. Failing that, straight at it. */
export function pathToMelee(field: Field, unit: Unit, target: Unit): Point[] {
  const half = field.half(unit);
  const room = half + field.half(target);
  const out = Math.ceil(room) + ARMS_LENGTH;
  const crowd = field.near(target, 2 * half + ARMS_LENGTH + 1);
  const isBad = groundTest(field, unit);
  let shortest: Point[] | undefined;
  let least = Infinity;
  for (const side of FACES) {
    const east = unit.x - target.x;
    const south = unit.y - target.y;
    const isFacing = east * side.x + south * side.y >= room;
    const across = side.x ? south : east;
    if (!isFacing && Math.abs(across) < room) continue;
    const face = { x: target.x + side.x * out, y: target.y + side.y * out };
    if (isBad?.(face) || isTaken(field, unit, face, crowd)) continue;
    const aside = isFacing ? 0 : Math.sign(across) * out;
    const corner = side.x ? { x: face.x, y: face.y + aside } : { x: face.x + aside, y: face.y };
    const length = distance(unit, corner) + Math.abs(aside);
    if (length >= least) continue;
    least = length;
    shortest = isFacing ? [face] : [corner, face];
  }
  return shortest ?? (isInReserve(field, unit, target, crowd) ? [] : [{ x: target.x, y: target.y }]);
}

/** Straight away from an enemy or, with none about, on the way that it faces. */
export function pathAway(unit: Unit, enemy: Unit | undefined, feet: number): Point[] {
  const angle = ((enemy ? bearing(enemy, unit) : unit.facing) * Math.PI) / 180;
  return [{ x: unit.x + Math.cos(angle) * feet, y: unit.y + Math.sin(angle) * feet }];
}

function faceFront(field: Field, unit: Unit): void {
  const front = field.frontOf(unit);
  unit.foe = front?.id ?? 0;
  if (!front) return;
  unit.facing = bearing(unit, front);
  unit.hidden = false;
}

/** Turns a unit and those that it touches to face whoever is to their front. Contact ends any hiding. */
export function squareUp(field: Field, unit: Unit): void {
  const engaged = field.engagedWith(unit);
  if (engaged.length === 1 && unit.foe === engaged[0]!.id && engaged[0]!.foe === unit.id && !unit.hidden)
    return;
  faceFront(field, unit);
  for (const enemy of engaged) faceFront(field, enemy);
}
