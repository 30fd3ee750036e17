// The world's own calendar. Days are counted from seconds, because `componentsToTime` has had bugs.
import { secondsPerDay } from "../../../foundry/time.js";
import { localized, t } from "../../../foundry/words.js";
import type { YearsAt } from "../../../rules/campaign/weather/generate.js";
import { range } from "../../../rules/numbers.js";

const daysAYear = (): number => game.time.calendar.days.daysPerYear;
export const today = (): number => Math.floor(game.time.worldTime / secondsPerDay());
/** From 0 at midnight to 1. */
export const timeOfDay = (): number => game.time.worldTime / secondsPerDay() - today();

const partsOf = (day: number) => game.time.calendar.timeToComponents(day * secondsPerDay());

export const yearsAt: YearsAt = (day) => {
  // A new world's first days remember the two months before time began, of which a calendar need know nothing.
  if (day < 0 && day >= -daysAYear()) return partsOf(0).year + (partsOf(0).day + day + 0.5) / daysAYear();
  const parts = partsOf(day);
  // A leap year's extra day is the last of the year once more.
  return parts.year + (Math.min(parts.day, daysAYear() - 1) + 0.5) / daysAYear();
};

/** A calendar need have no months. One without is shown in twelfths. */
export function monthOf(day: number): { name: string; dayOfMonth: number } {
  const parts = partsOf(day);
  const month = game.time.calendar.months?.values[parts.month];
  if (month) return { name: localized(month.name), dayOfMonth: parts.dayOfMonth + 1 };
  const twelfth = Math.min(11, Math.floor((parts.day * 12) / daysAYear()));
  return { name: t("Weather.twelfth", { number: twelfth + 1 }), dayOfMonth: parts.day + 1 };
}

export const yearOf = (day: number): number => partsOf(day).year + (game.time.calendar.years?.yearZero ?? 0);

export function dateText(day: number): string {
  const { name, dayOfMonth } = monthOf(day);
  return t(game.time.calendar.months ? "Weather.date" : "Weather.plainDate", {
    day: dayOfMonth,
    month: name,
    year: yearOf(day),
  });
}

const LONGEST_YEAR = 2000;

/** Every day of the year that this day is in. */
export function daysOfYear(day: number): number[] {
  const { year, day: passed } = partsOf(day);
  const first = day - Math.min(passed, LONGEST_YEAR / 2);
  return range(first, first + Math.min(daysAYear() + 31, LONGEST_YEAR)).filter(
    (one) => partsOf(one).year === year,
  );
}

/** What to call each of a climate's twelve months: the world's month, if it has twelve, or else a date. */
export function twelfthNames(): string[] {
  const [first = 0] = daysOfYear(today());
  const middles = range(0, 11).map((i) => monthOf(first + Math.floor(((i + 0.5) * daysAYear()) / 12)));
  const areDistinct = new Set(middles.map(({ name }) => name)).size === 12;
  return middles.map(({ name, dayOfMonth }) =>
    areDistinct ? name : t("Weather.around", { day: dayOfMonth, month: name }),
  );
}

/** An hour of a 24-hour day, on the world's clock. */
export function clockText(hour: number): string {
  const { hoursPerDay, minutesPerHour } = game.time.calendar.days;
  const minutes = Math.round((hour / 24) * hoursPerDay * minutesPerHour);
  return `${Math.floor(minutes / minutesPerHour)}:${String(minutes % minutesPerHour).padStart(2, "0")}`;
}
