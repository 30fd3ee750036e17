/** By the world's calendar, which a game system or a module may have replaced. */
export function secondsPerDay(): number {
  const { hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
  return hoursPerDay * minutesPerHour * secondsPerMinute;
}
