/** Numbers count from 0, but for those that are shown. */
export interface WorldDate {
  year: number;
  shownYear: number;
  dayOfYear: number;
  /** A calendar need have no months. */
  month?: { name: string; shownDay: number } | undefined;
}

/** Day 0 is the one in which world time begins. */
export interface Calendar {
  hoursPerDay: number;
  minutesPerHour: number;
  secondsPerMinute: number;
  /** In a year that is no leap year. */
  daysPerYear: number;
  /** How many seconds after midnight world time begins. */
  startsAt: number;
  dateOf(day: number): WorldDate;
}

/** A calendar in use. It is built again only when its `key` changes. */
export interface CalendarSource {
  key: string;
  build(): Calendar;
}
