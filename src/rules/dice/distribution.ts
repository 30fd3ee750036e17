/** The chance of each whole total: `chances[i]` belongs to `low + i`. */
export interface Distribution {
  low: number;
  chances: Float64Array;
}

export const certain = (total: number): Distribution => ({ low: total, chances: Float64Array.of(1) });

export const highOf = ({ low, chances }: Distribution): number => low + chances.length - 1;

export const shift = ({ low, chances }: Distribution, by: number): Distribution => ({
  low: low + by,
  chances,
});

export const negate = (d: Distribution): Distribution => ({
  low: -highOf(d),
  chances: d.chances.toReversed(),
});

export const meanOf = ({ low, chances }: Distribution): number =>
  chances.reduce((mean, chance, i) => mean + chance * i, 0) + low;

/** Adds one fair die in a single pass, since each new chance is the mean of a window of old ones. */
export function addDie({ low, chances }: Distribution, sides: number): Distribution {
  const size = chances.length;
  const next = new Float64Array(size + sides - 1);
  let peak = 0;
  for (let i = 1; i < size; i++) if (chances[i]! > chances[peak]!) peak = i;
  // The window slides inwards from both ends. Sliding outwards would bury the tiny tails in rounding error.
  const middle = peak + (sides >> 1);
  let window = 0;
  for (let i = 0; i < middle; i++) {
    window += (i < size ? chances[i]! : 0) - (i >= sides ? chances[i - sides]! : 0);
    next[i] = window / sides;
  }
  window = 0;
  for (let i = next.length - 1; i >= middle; i--) {
    window += (i + 1 >= sides ? chances[i + 1 - sides]! : 0) - (i + 1 < size ? chances[i + 1]! : 0);
    next[i] = window / sides;
  }
  return { low: low + 1, chances: next };
}

/** The sum of two independent rolls. */
export function add(a: Distribution, b: Distribution): Distribution {
  const chances = new Float64Array(a.chances.length + b.chances.length - 1);
  for (let i = 0; i < a.chances.length; i++) {
    for (let j = 0; j < b.chances.length; j++) chances[i + j]! += a.chances[i]! * b.chances[j]!;
  }
  return { low: a.low + b.low, chances };
}

export function betterOfTwo({ low, chances }: Distribution): Distribution {
  let below = 0;
  return {
    low,
    chances: chances.map((chance) => {
      const best = chance * (2 * below + chance);
      below += chance;
      return best;
    }),
  };
}

export const worseOfTwo = (d: Distribution): Distribution => negate(betterOfTwo(negate(d)));

/** Answers "what is the chance of this total or more?", each time at no further cost. */
export function chanceToMeet({ low, chances }: Distribution): (difficulty: number) => number {
  const tails = new Float64Array(chances.length + 1);
  for (let i = chances.length - 1; i >= 0; i--) tails[i] = tails[i + 1]! + chances[i]!;
  return (difficulty) => (difficulty <= low ? 1 : (tails[Math.ceil(difficulty) - low] ?? 0));
}
