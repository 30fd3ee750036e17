import { addDie, certain, type Distribution } from "./distribution.js";

/**
 * The sum of the highest `kept` of `count` dice. The cases are split by the lowest face kept and by how many
 * dice beat it. Those are ordinary smaller dice, so the work is (kept × sides)² and not sides ^ count.
 */
export function keepHighest(count: number, sides: number, kept: number): Distribution {
  const exactly = binomial(count);
  const chances = new Float64Array(kept * (sides - 1) + 1);
  for (let lowest = 1; lowest <= sides; lowest++) {
    const chanceWith = (above: number) => {
      let enoughAtLowest = 0;
      for (let n = kept - above; n <= count - above; n++)
        enoughAtLowest += exactly(n, count - above, 1 / lowest);
      return exactly(above, count, 1 - lowest / sides) * enoughAtLowest;
    };
    // Horner's scheme: `excess` is what the dice above the lowest face add to it.
    const mostAbove = lowest === sides ? 0 : kept - 1;
    let excess = certain(0);
    excess.chances[0] = chanceWith(mostAbove);
    for (let above = mostAbove - 1; above >= 0; above--) {
      const raised = addDie(excess, sides - lowest).chances;
      excess = { low: 0, chances: new Float64Array(raised.length + 1) };
      excess.chances.set(raised, 1);
      excess.chances[0] = chanceWith(above);
    }
    excess.chances.forEach((chance, i) => (chances[kept * (lowest - 1) + i]! += Math.max(0, chance)));
  }
  return { low: kept, chances };
}

/** In logarithms, because 1,000! overflows. */
function binomial(most: number): (hits: number, tries: number, chance: number) => number {
  const logFactorial = new Float64Array(most + 1);
  for (let n = 1; n <= most; n++) logFactorial[n] = logFactorial[n - 1]! + Math.log(n);
  const logPower = (base: number, power: number) => (power === 0 ? 0 : power * Math.log(base));
  return (hits, tries, chance) => {
    const ways = logFactorial[tries]! - logFactorial[hits]! - logFactorial[tries - hits]!;
    return Math.exp(ways + logPower(chance, hits) + logPower(1 - chance, tries - hits));
  };
}
