// Evidence: `client/helpers/hooks.d.mts` and `client/hooks.d.mts` in foundry-vtt-types.
import { strict } from "./strict.js";

const DEPRECATED = ["renderChatMessage", "getChatLogEntryContext", "getCombatantContextOptions"];
const listeners = new Map();
let lastId = 0;

function call(name, args, stopOnFalse) {
  for (const [id, { hook, fn, once }] of [...listeners]) {
    if (hook !== name || !listeners.has(id)) continue;
    if (once) listeners.delete(id);
    try {
      if (fn(...args) === false && stopOnFalse) return false;
    } catch (error) {
      console.error(`Error thrown in hooked function for "${name}"`, error);
    }
  }
  return true;
}

export const Hooks = strict("Hooks", {
  on(hook, fn, { once = false } = {}) {
    if (DEPRECATED.includes(hook)) throw new Error(`The hook "${hook}" is deprecated, or never fires.`);
    listeners.set(++lastId, { hook, fn, once });
    return lastId;
  },
  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),
  off(hook, which) {
    for (const [id, entry] of listeners)
      if (entry.hook === hook && (id === which || entry.fn === which)) listeners.delete(id);
  },
  call: (name, ...args) => call(name, args, true),
  callAll: (name, ...args) => call(name, args, false),
});
