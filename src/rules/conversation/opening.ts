// The opening roll, which settles how an NPC starts out.

export const DEGREES = ["criticalFailure", "failure", "success", "criticalSuccess"] as const;
export type Degree = (typeof DEGREES)[number];

const CRITICAL_BY = 10;

/** From how far a test beat its difficulty. */
export const degreeOfMargin = (margin: number): Degree =>
  DEGREES[[1 - CRITICAL_BY, 0, CRITICAL_BY].filter((least) => margin >= least).length]!;

export const REACTION_DICE = "2d6";

/** From an old-school reaction roll with its Charisma modifier: 2, 3–6, 7–11 and 12. */
export const degreeOfReaction = (total: number): Degree =>
  DEGREES[[3, 7, 12].filter((least) => total >= least).length]!;
