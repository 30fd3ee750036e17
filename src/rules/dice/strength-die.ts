/** The Strength damage die of a game system that has none, from the Strength modifier. */
export function strengthDie(modifier: number): string {
  if (modifier <= -1) return "1d4";
  if (modifier === 0) return "1d6";
  if (modifier <= 2) return "1d8";
  return modifier === 3 ? "1d10" : "1d12";
}
