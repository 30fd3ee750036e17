import { range } from "../../numbers.js";
import { daylight, rounded, type Climate } from "./climate.js";

/** A value in the depth of winter and at the height of summer. */
type Seasons = [number, number];

interface Outline {
  latitude: number;
  high: Seasons;
  low: Seasons;
  spread: Seasons;
  wet: Seasons;
  rain: Seasons;
  wind: Seasons;
  /** For a climate whose heat waves would otherwise pass anything on record. */
  hottest?: number;
}

// prettier-ignore
const OUTLINES = {
  polar:         { latitude: 76, high: [-27, 5],  low: [-35, 0],  spread: [5.5, 2], wet: [0.15, 0.3],  rain: [1, 2.5],  wind: [22, 18] },
  subarctic:     { latitude: 63, high: [-17, 21], low: [-27, 9],  spread: [7, 3],   wet: [0.25, 0.38], rain: [2, 4.5],  wind: [10, 12] },
  alpine:        { latitude: 46, high: [-4, 12],  low: [-11, 4],  spread: [4.5, 3], wet: [0.38, 0.5],  rain: [7, 9],    wind: [28, 17] },
  continental:   { latitude: 48, high: [-3, 27],  low: [-11, 15], spread: [5.5, 3], wet: [0.3, 0.33],  rain: [3.5, 8],  wind: [17, 13] },
  oceanic:       { latitude: 52, high: [7, 22],   low: [2, 13],   spread: [3, 2.3], wet: [0.56, 0.36], rain: [5, 4.5],  wind: [21, 14] },
  mediterranean: { latitude: 39, high: [13, 31],  low: [5, 20],   spread: [2.5, 2], wet: [0.36, 0.05], rain: [8, 5],    wind: [16, 12] },
  steppe:        { latitude: 45, high: [-1, 31],  low: [-12, 16], spread: [5.5, 3], wet: [0.14, 0.2],  rain: [2, 5.5],  wind: [21, 18] },
  desert:        { latitude: 27, high: [21, 42],  low: [7, 27],   spread: [3, 2],   wet: [0.05, 0.01], rain: [4, 3],    wind: [13, 16], hottest: 53 },
  subtropical:   { latitude: 31, high: [15, 33],  low: [4, 23],   spread: [4.5, 1.5], wet: [0.28, 0.42], rain: [10, 12], wind: [14, 10] },
  monsoon:       { latitude: 17, high: [29, 32],  low: [17, 25],  spread: [1.6, 1.2], wet: [0.02, 0.8], rain: [4, 20],  wind: [8, 20] },
  rainforest:    { latitude: 3,  high: [30, 32],  low: [23, 24],  spread: [0.8, 0.8], wet: [0.7, 0.5],  rain: [14, 11], wind: [7, 7] },
} satisfies Record<string, Outline>;

export type ReadyClimate = keyof typeof OUTLINES;
export const READY_CLIMATES = Object.keys(OUTLINES) as ReadyClimate[];

/** Each is of the northern hemisphere, with the year beginning in winter. */
export function readyClimate(id: ReadyClimate): Climate {
  const outline: Outline = OUTLINES[id];
  const months = range(0, 11).map((month) => {
    const summer = (1 - Math.cos((2 * Math.PI * (month - 0.2)) / 12)) / 2;
    const now = ([cold, warm]: Seasons, places = 1) => rounded(cold + (warm - cold) * summer, places);
    const [high, low, wet] = [now(outline.high), now(outline.low), now(outline.wet, 2)];
    return {
      high,
      low,
      wet,
      spread: now(outline.spread),
      swing: rounded((high - low) / 7),
      rain: now(outline.rain),
      spell: rounded(1.4 / (1 - wet)),
      wind: now(outline.wind, 0),
      ...(outline.hottest && { above: rounded(outline.hottest - high) }),
      ...daylight(outline.latitude, month),
    };
  });
  return { months, memory: 0.7, swingMemory: 0.3 };
}
