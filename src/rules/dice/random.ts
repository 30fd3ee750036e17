import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";

/** A number from 0 up to, but not including, 1. The rules have no source of their own. */
export type Random = () => number;

export function seeded(seed: number): Random {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}

export function pick<T>(items: readonly T[], random: Random): T | undefined {
  return items[Math.floor(random() * items.length)];
}

/** An index, drawn in proportion to the chances, which add up to 1. */
export function drawIndex(chances: readonly number[], random: Random): number {
  let left = random();
  const index = chances.findIndex((chance) => (left -= chance) < 0);
  return index >= 0 ? index : chances.findLastIndex((chance) => chance > 0);
}
