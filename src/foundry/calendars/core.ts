// Foundry's own calendar. Days are counted from seconds, because `componentsToTime` has had bugs.
import { localized } from "../words.js";
import type { Calendar, CalendarSource } from "./calendar.js";

function build(): Calendar {
  const { daysPerYear, hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
  return {
    ...{ daysPerYear, hoursPerDay, minutesPerHour, secondsPerMinute, startsAt: 0 },
    dateOf(day) {
      const { calendar } = game.time;
      const parts = calendar.timeToComponents(day * hoursPerDay * minutesPerHour * secondsPerMinute);
      const month = calendar.months?.values[parts.month];
      return {
        year: parts.year,
        shownYear: parts.year + (calendar.years?.yearZero ?? 0),
        dayOfYear: parts.day,
        month: month && { name: localized(month.name), shownDay: parts.dayOfMonth + 1 },
      };
    },
  };
}

export function coreCalendar(): CalendarSource {
  const { days, months, years } = game.time.calendar;
  return { key: JSON.stringify([days, months, years]), build };
}
