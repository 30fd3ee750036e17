// The last three stages: advantages, who attacks whom, and what that comes to. Nobody falls here.
import { isOnField, isStanding, isUp, Mark, SHAKEN, survivorsOf, troopOf, type Unit } from "./battle.js";
import { distance, type Field } from "./field.js";
import { totalOf, type Term } from "./morale.js";
import { canBlast, rangeOf, type Order } from "./orders.js";
import { blastDamage, routineDamage, sharesKind, UNARMOURED } from "./troop.js";

export type Weapon = "melee" | "ranged" | "area";

/** What a hero draws of one unit's attack: their share as one target among many, and those who seek them out. */
export interface Drawn {
  hero: number;
  share: number;
  extra: number;
  /** The damage that each attacker deals them. */
  each: number;
}

export interface Strike {
  from: Unit;
  target: Unit;
  weapon: Weapon;
  free: boolean;
  /** Those who were sent, and those of them who are left for the unit once its heroes have drawn theirs. */
  allotted: number;
  soldiers: number;
  toHit: Term[];
  ac: Term[];
  /** What the damage is multiplied by. */
  factors: Term[];
  each: number;
  damage: number;
  heroes: Drawn[];
  mendable: boolean;
}

/** How a unit attacks this time, whomever it attacks. */
export interface Manner {
  weapon: Weapon;
  /** The attacks of its routine that it makes: from the first of these, up to but not including the second. */
  attacks: readonly [number, number];
  toHit: Term[];
  factors: Term[];
  free?: boolean;
  /** The GM's own numbers of attackers who seek out each hero. */
  extras?: Record<string, number> | undefined;
}

/** The Quality between green and regular troops, or regulars and veterans. */
const GRADE = 1.5;

export const SINGLE = [0, 1] as const;
export const FULL = [0, Infinity] as const;
export const COVER = [1, 0.5, 0.25];

export function soldiersAttacking({ battle, house }: Field, unit: Unit, weapon: Weapon): number {
  const oneIn =
    weapon !== "melee" ? house.shootOneIn : troopOf(battle, unit).reach ? house.reachOneIn : house.meleeOneIn;
  return Math.min(unit.front || Infinity, Math.max(1, survivorsOf(battle, unit) / oneIn));
}

/** How many soldiers stand in this many 5 ft squares. */
export const soldiersUnder = ({ battle }: Field, target: Unit, squares: number): number =>
  Math.min(
    survivorsOf(battle, target),
    Math.max(1, squares / Math.max(1, troopOf(battle, target).space / 5) ** 2),
  );

function hasRoom(field: Field, unit: Unit, target: Unit): boolean {
  const crowd = field.engagedWith(target);
  if (crowd.length <= field.house.mostInMelee) return true;
  const rank = (one: Unit) => (one.id === target.foe ? 0 : one.id);
  return crowd.filter((other) => rank(other) < rank(unit)).length < field.house.mostInMelee;
}

/** The weapon that a unit uses, and those among whom its soldiers are shared. */
export function aimOf(
  field: Field,
  unit: Unit,
  order: Order,
  engaged: readonly Unit[],
): { weapon: Weapon; targets: readonly Unit[] } {
  const target = order.target && isOnField(order.target) ? order.target : undefined;
  const gap = target ? field.gap(unit, target) : Infinity;
  if (target && canBlast(field, unit, target)) return { weapon: "area", targets: [target] };
  const close = target && order.named && gap <= field.house.engagedWithin ? [target] : engaged;
  if (close.length) return { weapon: "melee", targets: close.filter((enemy) => hasRoom(field, unit, enemy)) };
  return { weapon: "ranged", targets: target && gap <= rangeOf(field, unit) ? [target] : [] };
}

function sideStruck(field: Field, unit: Unit, target: Unit): "flank" | "rear" | undefined {
  if (!isStanding(target)) return "rear";
  const front = field.frontOf(target);
  if (!front || front === unit) return undefined;
  const along = (unit.x - target.x) * (front.x - target.x) + (unit.y - target.y) * (front.y - target.y);
  return along < -Math.SQRT1_2 * distance(unit, target) * distance(front, target) ? "rear" : "flank";
}

function advantages(field: Field, unit: Unit, target: Unit, manner: Manner) {
  const { weapon, free } = manner;
  const { battle, house, weather } = field;
  const troop = troopOf(battle, unit);
  const enemy = troopOf(battle, target);
  const toHit = manner.toHit.slice();
  const factors = manner.factors.slice();
  const ac: Term[] = [];
  if (weapon === "area") return { toHit: [], ac, factors };

  if (unit.morale === SHAKEN) toHit.push({ name: "shaken", amount: house.shaken });
  if (unit.high && !target.high && !enemy.flight)
    toHit.push({ name: "higherGround", amount: house.higherGround });
  if (troop.featBonus) toHit.push({ name: "feat", amount: troop.featBonus, text: troop.feat });
  if (unit.bonus) toHit.push({ name: "own", amount: unit.bonus, text: unit.reason });
  const skies = weather.attack + (weapon === "ranged" ? weather.ranged : 0);
  if (skies) toHit.push({ name: "weather", amount: skies });
  if (weapon === "ranged") {
    const increments = Math.floor(field.gap(unit, target) / troop.ranged!.increment);
    if (increments) toHit.push({ name: "range", amount: increments * house.incrementPenalty });
    if (target.cover) factors.push({ name: "cover", amount: COVER[target.cover]! });
  } else {
    // Better troops hold their blow, so they are hit first. Without this they would lose for being better.
    const grades = Math.floor((troop.quality - enemy.quality) / GRADE);
    if (grades > 0) toHit.push({ name: "drill", amount: grades * house.betterDrilled });
    const side = free && isStanding(target) ? undefined : sideStruck(field, unit, target);
    if (side) toHit.push({ name: side, amount: house[side] });
    if (unit.marks & Mark.charged && !free) {
      toHit.push({ name: "charge", amount: house.charge });
      const percent = troop.mounted ? house.mountedDamage : house.chargeDamage;
      if (!enemy.reach) factors.push({ name: "charge", amount: percent / 100 });
    }
  }
  if (target.marks & Mark.charged) ac.push({ name: "charging", amount: house.chargeAc });
  if (target.marks & (Mark.volleyed | Mark.exposed)) ac.push({ name: "volley", amount: house.volleyAc });
  return { toHit, ac, factors };
}

/** So many soldiers of one unit attack another. Any heroes in it are noted as having drawn their attackers. */
export function strike(field: Field, unit: Unit, target: Unit, attackers: number, manner: Manner): Strike {
  const { battle, house } = field;
  const { weapon, attacks, free = false } = manner;
  const troop = troopOf(battle, unit);
  const enemy = troopOf(battle, target);
  const { toHit, ac, factors } = advantages(field, unit, target, manner);
  const factor = factors.reduce((product, { amount }) => product * amount, 1);
  const bonus = totalOf(toHit);
  const routine = weapon === "area" ? undefined : troop[weapon]!;
  const soldiers = routine
    ? attackers
    : attackers && soldiersUnder(field, target, attackers * troop.area!.squares);

  const heroes: Drawn[] = [];
  let left = soldiers;
  for (const [id, hero] of field.heroesIn(target)) {
    if (!isUp(hero)) continue;
    const share = Math.min(left, soldiers / (survivorsOf(battle, target) + 1));
    const asTokens = battle.detached.filter((soldier) => soldier.hero === id && soldier.hp > 0).length;
    const wanted =
      manner.extras?.[id] ?? Math.min(hero.standsOut, house.mostDetached) - hero.drawn - asTokens;
    const extra = weapon === "melee" ? Math.max(0, Math.min(wanted, Math.floor(left - share))) : 0;
    const { raw } = routine
      ? routineDamage(routine, attacks, UNARMOURED, hero.ac - bonus, battle.criticals)
      : blastDamage(troop.area!, UNARMOURED, enemy.save);
    heroes.push({ hero: id, share, extra, each: raw * factor });
    hero.drawn += extra;
    left -= share + extra;
  }

  const { effective: each } = routine
    ? routineDamage(routine, attacks, enemy, enemy.ac + totalOf(ac) - bonus, battle.criticals)
    : blastDamage(troop.area!, enemy, enemy.save);
  const mendable = !sharesKind((routine ?? troop.area!).kinds, enemy.bypass);
  const damage = left * each * factor;
  return {
    from: unit,
    target,
    weapon,
    free,
    allotted: attackers,
    soldiers: left,
    toHit,
    ac,
    factors,
    each,
    damage,
    heroes,
    mendable,
  };
}

/** A single attack without leadership or luck, once a round, which provokes nothing. */
export function freeAttack(
  field: Field,
  unit: Unit,
  target: Unit,
  weapon: Weapon,
  factors: Term[] = [],
): Strike[] {
  if (unit.marks & Mark.freeAttack || !isStanding(unit)) return [];
  unit.marks |= Mark.freeAttack;
  const manner = { weapon, attacks: SINGLE, toHit: [], factors, free: true };
  return [strike(field, unit, target, soldiersAttacking(field, unit, weapon), manner)];
}

/** The answer to reloading, from every enemy with a shot at it. Those in melee have their hands full. */
export function answersTo(field: Field, unit: Unit, factors: Term[]): Strike[] {
  const { shotIncrements, thrownIncrements } = field.house;
  const increments = Object.values(field.battle.troops).map(({ ranged }) => ranged?.increment ?? 0);
  return field
    .near(unit, Math.max(...increments) * Math.max(shotIncrements, thrownIncrements))
    .filter((other) => !(other.marks & Mark.freeAttack) && !other.hidden && field.areEnemies(unit, other))
    .filter(
      (enemy) => field.gap(unit, enemy) <= rangeOf(field, enemy) && field.engagedWith(enemy).length === 0,
    )
    .flatMap((enemy) => freeAttack(field, enemy, unit, "ranged", factors));
}
