// Evidence: `client/helpers/interaction/{client-keybindings,keyboard-manager}.d.mts`.
import { strict } from "./strict.js";

const bindings = new Map();
let isClosed = false;

export const keybindings = strict("game.keybindings", {
  register(namespace, action, config) {
    if (isClosed) throw new Error("You cannot register a Keybinding after the init hook");
    bindings.set(`${namespace}.${action}`, { editable: [], ...config });
  },
  get: (namespace, action) =>
    bindings.get(`${namespace}.${action}`).editable.map((keys) => ({ modifiers: [], ...keys })),
});

const downKeys = new Set();

const sides = (name) => [`${name}Left`, `${name}Right`];

export class KeyboardManager {
  static MODIFIER_KEYS = { ALT: "Alt", CONTROL: "Control", SHIFT: "Shift" };
  static MODIFIER_CODES = {
    Alt: sides("Alt"),
    Control: [...sides("Control"), ...sides("Meta")],
    Shift: sides("Shift"),
  };
}

export const keyboard = strict("game.keyboard", {
  downKeys,
  isModifierActive: (name) => KeyboardManager.MODIFIER_CODES[name].some((code) => downKeys.has(code)),
});

export function listenToKeys() {
  isClosed = true;
  window.addEventListener("keyup", ({ code }) => downKeys.delete(code));
  window.addEventListener("blur", () => downKeys.clear());
  window.addEventListener("keydown", (event) => {
    downKeys.add(event.code);
    const focused = document.activeElement;
    if (focused.matches("input, select, textarea, [contenteditable], form button, [data-keyboard-focus]"))
      return;
    // Core binds these to the canvas, so a control that has not claimed the keyboard never gets them.
    if (["Tab", "Space"].includes(event.code) && focused.closest(".application, .chat-message"))
      event.preventDefault();
    for (const { name, editable, onDown } of bindings.values()) {
      game.i18n.localize(name);
      const isPressed = ({ key, modifiers = [] }) =>
        key === event.code && modifiers.some((m) => /shift/i.test(m)) === event.shiftKey;
      if (!event.ctrlKey && !event.metaKey && editable.some(isPressed) && onDown?.({ event }))
        event.preventDefault();
    }
  });
}
