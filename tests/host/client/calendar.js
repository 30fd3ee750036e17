// The world's calendar. Evidence: `client/data/calendar.d.mts`; for `yearZero`, dnd5e's `calendar-data.mjs`.
// A test can put other months, or none, in its place.
import { makeStrict, open, strict } from "./strict.js";

const MONTHS = "January February March April May June July August September October November December";
const LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

export const GREGORIAN = open({
  years: { yearZero: 0, leapYear: { leapStart: 8, leapInterval: 4 } },
  months: {
    values: MONTHS.split(" ").map((name, i) => ({ name, days: LENGTHS[i], leapDays: i === 1 ? 29 : null })),
  },
  days: { daysPerYear: 365, hoursPerDay: 24, minutesPerHour: 60, secondsPerMinute: 60 },
});

export class CalendarData {
  constructor(config) {
    for (const [key, value] of Object.entries(structuredClone(config)))
      this[key] = value?.constructor === Object ? strict(`game.time.calendar.${key}`, value) : value;
  }

  #leapsBefore(year) {
    const leap = this.years?.leapYear;
    return leap ? Math.max(0, Math.ceil((year - leap.leapStart) / leap.leapInterval)) : 0;
  }
  isLeapYear(year) {
    return this.#leapsBefore(year + 1) > this.#leapsBefore(year);
  }

  timeToComponents(time) {
    const { daysPerYear, hoursPerDay, minutesPerHour, secondsPerMinute } = this.days;
    const startOf = (year) => year * daysPerYear + this.#leapsBefore(year);
    const minutes = Math.floor(time / secondsPerMinute);
    const hours = Math.floor(minutes / minutesPerHour);
    const count = Math.floor(hours / hoursPerDay);
    let year = Math.floor(count / daysPerYear);
    while (startOf(year) > count) year--;
    const day = count - startOf(year);
    const leapYear = this.isLeapYear(year);
    let dayOfMonth = day;
    const month = this.months?.values.findIndex((one) => {
      const length = (leapYear && one.leapDays) || one.days;
      return dayOfMonth < length || ((dayOfMonth -= length), false);
    });
    const clock = {
      hour: hours % hoursPerDay,
      minute: minutes % minutesPerHour,
      second: time % secondsPerMinute,
    };
    return strict("TimeComponents", { year, day, month, dayOfMonth, leapYear, ...clock });
  }
}
makeStrict(CalendarData);
