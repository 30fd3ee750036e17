// Time is in seconds of world time. Money is in hundredths of a gold piece, so that sums are exact.
export const HOUR = 3600;
export const DAY = 24 * HOUR;
export const YEAR = 365 * DAY;

export const gold = (pieces: number): number => Math.round(pieces * 100);

/** The last time, at or before `now`, that the clock showed this hour. */
export const lastTimeAt = (hour: number, now: number): number =>
  Math.floor((now - Math.round(hour * HOUR)) / DAY) * DAY + Math.round(hour * HOUR);

const folded = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Spells and languages are known by name, however it was typed. */
export const isSameName = (a: string, b: string): boolean => folded(a) === folded(b);
