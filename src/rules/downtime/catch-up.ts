import { fallDue } from "./dues.js";
import { advance } from "./projects.js";
import { recover } from "./slots.js";
import type { Step } from "./step.js";
import { followSheet } from "./training.js";

/** Brings a character up to the world's clock. It comes before every other step, and twice is the same as once. */
export function catchUp(step: Step): void {
  followSheet(step);
  recover(step);
  advance(step);
  fallDue(step);
}

/** When the GM lets days pass, they count in full even if the clock was turned back before, and casters sleep. */
export function beforeDaysPass({ life, facts }: Step): void {
  for (const project of life.projects) project.clock = Math.min(project.clock, facts.now);
  for (const slot of life.slots) {
    if (slot.spentAt !== null) slot.spentAt = Math.min(slot.spentAt, facts.now);
    if (slot.returnedAt !== null) slot.returnedAt = Math.min(slot.returnedAt, facts.now);
  }
  const isWeary = !life.mayExchange || life.slots.some(({ spentAt }) => spentAt !== null);
  if (isWeary && facts.calling !== "cleric")
    life.restingSince = Math.min(life.restingSince ?? Infinity, facts.now);
}
