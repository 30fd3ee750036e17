// All that start-up names, through one import, so that start-up carries one path and not twenty.
import type { LogEvent, TokenChoice } from "../../foundry/registries.js";

export { bookPanel } from "./book/panel.js";
export { faceOfKind, recordOf } from "./book/parts.js";

export const followTime = async () => (await import("./weather/follow.js")).followTime();
export const weatherFor = async (daysAhead: number) =>
  (await import("./weather/today.js")).weatherFor(daysAhead);
export const modifiersAt = async (time: number) => (await import("./weather/today.js")).modifiersAt(time);
export const hear = async (event: LogEvent) => (await import("./log/hear.js")).hear(event);
export const logLine = async (text: string, gmOnly: boolean) =>
  (await import("./log/hear.js")).logLine(text, gmOnly);
export const mendRecaps = async () => (await import("./log/recap.js")).mendRecaps();
export const hudActions = async (choice: TokenChoice) =>
  (await import("./hud.js")).campaignHudActions(choice);
export const showTactics = async (combatant: Combatant.Implementation | null | undefined) =>
  (await import("./encounters/tactics.js")).showTactics(combatant);
