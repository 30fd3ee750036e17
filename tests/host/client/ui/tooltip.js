// Evidence: `client/helpers/interaction/tooltip-manager.d.mts`, and dnd5e's `module/tooltips.mjs`.
import { i18n } from "../i18n.js";

const box = document.querySelector("#tooltip");

export class TooltipManager {
  static implementation = TooltipManager;
  static TOOLTIP_DIRECTIONS = { UP: "UP", DOWN: "DOWN", LEFT: "LEFT", RIGHT: "RIGHT", CENTER: "CENTER" };
  static TOOLTIP_ACTIVATION_MS = 500;

  element = null;
  tooltip = box;
  #timer;

  activateListeners() {
    addEventListener("pointerover", ({ target }) => {
      const element = target.closest("[data-tooltip]");
      if (element === this.element) return;
      this.deactivate();
      if (element)
        this.#timer = setTimeout(() => this.activate(element), TooltipManager.TOOLTIP_ACTIVATION_MS);
    });
    addEventListener("pointerdown", () => this.deactivate());
  }

  /** Its text is HTML, or a string's key. */
  activate(element, { text = element.dataset.tooltip || element.ariaLabel } = {}) {
    if (!text || !element.isConnected) return;
    this.element = element;
    box.innerHTML = window.DOMPurify.sanitize(i18n.has(text) ? i18n.localize(text) : text);
    box.className = `active ${element.closest("[data-tooltip-class]")?.dataset.tooltipClass ?? ""}`;
    this._setAnchor();
  }

  deactivate() {
    clearTimeout(this.#timer);
    this.element = null;
    box.classList.remove("active");
  }

  _setAnchor() {
    if (!this.element) return;
    const { left, bottom } = this.element.getBoundingClientRect();
    box.style.left = `${Math.min(left, innerWidth - box.offsetWidth)}px`;
    box.style.top = `${Math.min(bottom + 4, innerHeight - box.offsetHeight)}px`;
  }
}
