import { bestOf, range } from "../numbers.js";

const ZERO = 1e-12;

/**
 * The equilibrium of a two-sided game, by the simplex method. `payoffs[mine][theirs]` is what I gain and they
 * lose, between −1 and 1. `mix[mine]` is how often to make each of my choices.
 */
export function solveZeroSum(payoffs: readonly (readonly number[])[]): { mix: number[]; value: number } {
  const [rows, columns] = [payoffs.length, payoffs[0]!.length];
  const last = columns + rows;
  // Adding 2 makes every payoff positive, which the linear programme needs, and changes no choice.
  const table = payoffs.map((row, i) => [
    ...row.map((p) => p + 2),
    ...range(0, rows - 1).map((j) => +(i === j)),
    1,
  ]);
  const goal = range(0, last).map((j): number => (j < columns ? -1 : 0));
  const basis = range(columns, last - 1);

  // Bland's rule, the lowest index first, which cannot cycle.
  for (let entering; (entering = goal.findIndex((cost) => cost < -ZERO)) >= 0;) {
    const column = entering;
    const ratio = (i: number) => table[i]![last]! / table[i]![column]!;
    const candidates = range(0, rows - 1).filter((i) => table[i]![column]! > ZERO);
    const tightest = Math.min(...candidates.map(ratio));
    const leaving = bestOf(
      candidates.filter((i) => ratio(i) <= tightest + ZERO),
      (i) => -basis[i]!,
    )!;
    const pivot = table[leaving]!.map((cell, _, row) => cell / row[column]!);
    table[leaving] = pivot;
    basis[leaving] = column;
    for (const row of [...table, goal]) {
      const factor = row[column]!;
      if (row !== pivot) pivot.forEach((cell, j) => (row[j]! -= factor * cell));
    }
  }

  const scale = 1 / goal[last]!;
  const weights = goal.slice(columns, last).map((weight) => (weight > 1e-9 ? weight : 0));
  const total = weights.reduce((a, b) => a + b);
  return { mix: weights.map((weight) => weight / total), value: scale - 2 };
}
