// Evidence: `client/helpers/hooks.d.mts` and `client/hooks.d.mts` in foundry-vtt-types.
import { byKit, open, strict } from "./strict.js";

const DEPRECATED = ["renderChatMessage", "getChatLogEntryContext", "getCombatantContextOptions"];
const events = open({});
let lastId = 0;

function call(name, args, stopOnFalse) {
  for (const entry of events[name] ?? []) {
    if (!events[name].includes(entry)) continue;
    if (entry.once) Hooks.off(name, entry.id);
    try {
      if ((0, entry.fn)(...args) === false && stopOnFalse) return false;
    } catch (error) {
      console.error(`Error thrown in hooked function for "${name}"`, error);
    }
  }
  return true;
}

export const Hooks = strict("Hooks", {
  events,
  on(hook, fn, { once = false } = {}) {
    if (DEPRECATED.includes(hook) && byKit())
      throw new Error(`The hook "${hook}" is deprecated, or never fires.`);
    events[hook] = [...(events[hook] ?? []), { hook, id: ++lastId, fn, once }];
    return lastId;
  },
  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),
  off(hook, which) {
    events[hook] = (events[hook] ?? []).filter(({ id, fn }) => id !== which && fn !== which);
  },
  call: (name, ...args) => call(name, args, true),
  callAll: (name, ...args) => call(name, args, false),
  onError(location, error, { msg = "", notify } = {}) {
    console.error(location, msg, error);
    if (notify) ui.notifications[notify](foundry.utils.escapeHTML(msg || error.message));
  },
});
