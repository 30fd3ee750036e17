export * from "./public.js";

export { Refusal } from "./refusal.js";
export type { Label } from "./label.js";

export { chanceOf } from "./dice/chance.js";
export type { Modifier } from "./dice/modifiers.js";
export { seeded, type Random } from "./dice/random.js";
export { rollWith, type Rolled, type Roller } from "./dice/rolled.js";
export { makeRoll, passed, type RollRequest, type RollResult } from "./dice/test.js";

export { archery } from "./contests/archery.js";
export type { Entrant, Game, Move, State, Style, Viewer } from "./contests/game.js";
export { gunfight } from "./contests/gunfight.js";
export { javelin } from "./contests/javelin.js";

export * as war from "./war/index.js";
