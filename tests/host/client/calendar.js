// The world's calendar. Evidence: `client/data/calendar.d.mts`; for `yearZero`, dnd5e's `calendar-data.mjs`.
// A test can put other months, or none, in its place.
import { strict } from "./strict.js";

const MONTHS = "January February March April May June July August September October November December";
const LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

export const calendar = strict("game.time.calendar", {
  years: { yearZero: 0, leapYear: { leapStart: 8, leapInterval: 4 } },
  months: {
    values: MONTHS.split(" ").map((name, i) => ({ name, days: LENGTHS[i], leapDays: i === 1 ? 29 : null })),
  },
  days: { daysPerYear: 365, hoursPerDay: 24, minutesPerHour: 60, secondsPerMinute: 60 },

  timeToComponents(time) {
    const { years, months, days } = calendar;
    const leap = years?.leapYear;
    const leapsBefore = (year) =>
      leap ? Math.max(0, Math.ceil((year - leap.leapStart) / leap.leapInterval)) : 0;
    const startOf = (year) => year * days.daysPerYear + leapsBefore(year);
    const count = Math.floor(time / (days.hoursPerDay * days.minutesPerHour * days.secondsPerMinute));
    let year = Math.floor(count / days.daysPerYear);
    while (startOf(year) > count) year--;
    const day = count - startOf(year);
    const leapYear = leapsBefore(year + 1) > leapsBefore(year);
    let dayOfMonth = day;
    const month = months?.values.findIndex((one) => {
      const length = (leapYear && one.leapDays) || one.days;
      return dayOfMonth < length || ((dayOfMonth -= length), false);
    });
    return strict("TimeComponents", { year, day, month, dayOfMonth, leapYear });
  },
});
