// World time is a world setting, so only a GM can change it. Evidence: `client/helpers/time.d.mts`.
import { Hooks } from "./hooks.js";
import { settings } from "./settings.js";
import { strict } from "./strict.js";

let known;

export const time = strict("game.time", {
  calendar: undefined,
  get components() {
    return time.calendar.timeToComponents(time.worldTime);
  },
  /** A game system may have named a calendar of its own in `init`. */
  initializeCalendar() {
    time.calendar = new CONFIG.time.worldCalendarClass(CONFIG.time.worldCalendarConfig);
  },
  get worldTime() {
    return settings.get("core", "time");
  },
  advance: (seconds) => time.set(time.worldTime + seconds),
  set: (seconds) => settings.set("core", "time", seconds),
  onUpdateWorldTime(worldTime, options, userId) {
    const delta = worldTime - known;
    known = worldTime;
    Hooks.callAll("updateWorldTime", worldTime, delta, options, userId);
  },
});

settings.register("core", "time", { scope: "world", default: 0 });
Hooks.once("setup", () => (known = time.worldTime));
for (const hook of ["createSetting", "updateSetting"]) {
  Hooks.on(hook, ({ key }, ...details) => {
    if (key === "core.time" && known !== undefined)
      time.onUpdateWorldTime(time.worldTime, {}, details.at(-1));
  });
}
