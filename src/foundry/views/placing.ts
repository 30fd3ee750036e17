/** Foundry's sidebar with its tabs. Most of what is done in a window shows in the chat there. */
export const SIDEBAR = 360;

/** In the middle, as Foundry would put it, or as far to the left of that as keeps the chat in sight. */
export const leftFor = (width: number): number =>
  Math.max(0, Math.min((window.innerWidth - width) / 2, window.innerWidth - SIDEBAR - width));
