import { template } from "../module.js";
import { messageOf } from "../notices.js";
import { listen } from "./events.js";
import { liveViews } from "./live.js";
import { memoryOf, own, VIEW_TAG } from "./memory.js";
import { areLoaded, fill, loadTemplates } from "./templates.js";
import type { View } from "./view.js";

/** Partials that any template may use. */
const COMMON = ["options", "fields", "extras", "tabs", "pager"].map((name) => template(`kit/${name}`));

/** A custom element, because only that is told when Foundry puts it on the page and takes it off. */
class ViewElement extends HTMLElement {
  #view!: View;
  #isDue = false;
  /** A character that takes several keys, as with an accent or in Japanese, would not survive a redraw. */
  #isComposing = false;
  #unwatch: (() => void)[] = [];

  get key(): string {
    return this.#view.key;
  }

  show(view: View): this {
    this.#view = view;
    this.classList.add("referee-kit");
    listen(this, view);
    this.addEventListener("compositionstart", () => (this.#isComposing = true));
    this.addEventListener("compositionend", () => {
      this.#isComposing = false;
      if (this.#isDue) this.#drawSoon();
    });
    return this;
  }

  connectedCallback(): void {
    // A copy that some other module made of the page has no view.
    if (!this.#view) return;
    this.#isComposing = this.#isDue = false;
    liveViews.add(this);
    const { hooks = [], concerns = () => true } = this.#view.watch ?? {};
    this.#unwatch = hooks.map((hook) => {
      const id = Hooks.on(hook, (subject?: unknown) => void (concerns(subject) && this.redraw()));
      return () => Hooks.off(hook, id);
    });
    this.#draw();
  }

  /** Firefox takes an element's prototype away when it moves to a detached window (foundryvtt/foundryvtt issue 13321). */
  adoptedCallback(): void {
    Object.setPrototypeOf(this, ViewElement.prototype);
  }

  disconnectedCallback(): void {
    liveViews.delete(this);
    for (const unwatch of this.#unwatch.splice(0)) unwatch();
  }

  /** In a moment, so that many changes cost one draw, and a Tab key has finished moving the focus. */
  redraw(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    this.#drawSoon();
  }

  #drawSoon(): void {
    window.setTimeout(() => {
      if (this.#isComposing || !this.#isDue) return;
      this.#isDue = false;
      if (this.isConnected) this.#draw();
    });
  }

  #draw(): void {
    const view = this.#view;
    const templates = [...view.templates, ...COMMON];
    if (!areLoaded(templates)) {
      loadTemplates(templates).then(
        () => this.#draw(),
        (error: unknown) => this.#showError(error),
      );
      return;
    }
    try {
      this.innerHTML = fill(templates[0]!, view.context());
      // Not `disabled`, which would hide the reason from the keyboard.
      for (const control of own(this, '[data-rk-why]:not([data-rk-why=""])')) {
        Object.assign(control, { ariaDisabled: "true", title: control.dataset.rkWhy });
      }
      // Foundry disables all that belongs to the form of a sheet that one cannot edit, such as a journal entry's.
      if (this.closest("form"))
        for (const control of own(this, "button, input, select, textarea")) control.setAttribute("form", "");
      const slots = view.slots?.() ?? {};
      for (const slot of own(this, "[data-rk-slot]")) {
        const inner = slots[slot.dataset.rkSlot!];
        if (inner) slot.append(viewElement(inner));
      }
      view.drawn?.(this, () => this.redraw());
      memoryOf(view.key).restore(this);
      this.dispatchEvent(new Event("rk-drawn", { bubbles: true }));
    } catch (error) {
      this.#showError(error);
    }
  }

  #showError(error: unknown): void {
    const note = Object.assign(document.createElement("p"), {
      className: "rk-note rk-warning",
      role: "alert",
    });
    note.textContent = messageOf(error);
    this.replaceChildren(note);
    this.ariaBusy = null;
  }
}

customElements.define(VIEW_TAG, ViewElement);

/** An element that draws the view for as long as it is on a page. */
export function viewElement(view: View): HTMLElement {
  return new ViewElement().show(view);
}

/** Loads a view's templates beforehand, so that it has its size as soon as it is on the page. */
export const prepareView = (view: View): Promise<void> => loadTemplates([...view.templates, ...COMMON]);
