// Where the keyboard goes as windows open and close.
import { isField, VIEW_TAG } from "./controls.js";
import { isOnPage, redrawView } from "./live.js";
import { memoryOf } from "./memory.js";

function focusView(frame: HTMLElement): void {
  const view = frame.querySelector<HTMLElement>(VIEW_TAG);
  if (!view) return;
  view.tabIndex = -1;
  view.focus({ preventScroll: true });
}

/** Puts the keyboard in a window, on its `data-rk-autofocus` if it has one. */
export function focusWindow(frame: HTMLElement): void {
  const first = frame.querySelector<HTMLElement>("[data-rk-autofocus]");
  if (first) first.focus({ preventScroll: true });
  else focusView(frame);
}

/** Returns a function that puts the focus back where it is now, even if that view has been redrawn since. */
export function markFocus(): () => void {
  const control = document.activeElement as HTMLElement | null;
  const key = control?.closest<HTMLElement & { key: string }>(VIEW_TAG)?.key;
  return () => {
    if (!control || document.activeElement !== document.body) return;
    if (control.isConnected) return control.focus({ preventScroll: true });
    if (!key || !isOnPage(key)) return;
    memoryOf(key).focused = control;
    redrawView(key);
  };
}

/**
 * Foundry's own Escape closes every window at once, and does nothing in a field. This one closes only the window
 * that has the focus. In a field with something in it, it only leaves the field, which saves what was typed.
 */
export function closeOnEscape(frame: HTMLElement, close: () => unknown): void {
  frame.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    const target = event.target as Element;
    if (isField(target) && target.value !== "") focusView(frame);
    else close();
  });
}
