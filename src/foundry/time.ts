import type { Calendar } from "./calendars/calendar.js";
import { coreCalendar } from "./calendars/core.js";
import { simpleCalendar } from "./calendars/simple-calendar.js";
import { systemCalendar } from "./calendars/system-clock.js";

let last: { key: string; calendar: Calendar } | undefined;
let isChecked = false;

/** The calendar that the table goes by: a module's, the game system's, or else Foundry's. It is the same object until it changes. */
export function worldCalendar(): Calendar {
  // Looking costs more than a date does, and nothing can change while code is running.
  if (last && isChecked) return last.calendar;
  const { key, build } = simpleCalendar() ?? systemCalendar() ?? coreCalendar();
  if (!last || last.key !== key) last = { key, calendar: build() };
  isChecked = true;
  queueMicrotask(() => (isChecked = false));
  return last.calendar;
}

export function secondsPerDay(): number {
  const { hoursPerDay, minutesPerHour, secondsPerMinute } = worldCalendar();
  return hoursPerDay * minutesPerHour * secondsPerMinute;
}

/** A world time in days, which are whole at each midnight. */
export const daysAt = (time: number): number => (time + worldCalendar().startsAt) / secondsPerDay();
