// Evidence: `client/applications/ux/context-menu.d.mts`, and dnd5e's `module/applications/context-menu.mjs`.
import { i18n } from "../../i18n.js";
import { h } from "../../ui/dom.js";

export let openMenu;
addEventListener("click", () => openMenu?.close());

export class ContextMenu {
  static get implementation() {
    return CONFIG.ux.ContextMenu;
  }

  #element;
  #wrap;

  constructor(
    container,
    selector,
    menuItems,
    { eventName = "contextmenu", jQuery = true, onOpen, onClose } = {},
  ) {
    Object.assign(this, { menuItems, onOpen, onClose });
    this.#wrap = (target) => (jQuery ? window.jQuery(target) : target);
    const root = container.jquery ? container[0] : container;
    root.addEventListener(eventName, (event) => {
      const target = selector ? event.target.closest(selector) : root;
      if (!target) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      void this.render(target, { event });
    });
  }

  get element() {
    return this.#element;
  }

  async render(target, options) {
    void openMenu?.close();
    openMenu = this;
    this.target = target;
    this.onOpen?.(target);
    const isShown = ({ condition = true, visible = condition }) =>
      typeof visible === "function" ? visible(this.#wrap(target)) : visible;
    const rows = this.menuItems.filter(isShown).map((entry) => this.#row(entry, target));
    if (!rows.length) return;
    this.#element = h(
      "nav",
      { id: "context-menu" },
      h("menu", { class: "context-items", role: "menu" }, rows),
    );
    this._setPosition(this.#element, target, options);
  }

  #row({ name, label = name, icon = "", classes = "", callback, onClick }, target) {
    const onclick = (event) => (onClick ? onClick(event, target) : callback(this.#wrap(target), event));
    const innerHTML = icon.includes("<") ? icon : `<i class="${icon}"></i>`;
    const text = h("span", {}, i18n.localize(label));
    return h("li", { class: `context-item ${classes}`, role: "menuitem", onclick, innerHTML }, text);
  }

  _setPosition(menu, target, options) {
    this._setFixedPosition(menu, target, options);
  }

  _setFixedPosition(menu, _target, { event }) {
    document.body.append(menu);
    menu.style.left = `${Math.min(event.clientX, innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${Math.min(event.clientY, innerHeight - menu.offsetHeight)}px`;
  }

  async close() {
    this.#element?.remove();
    if (openMenu === this) openMenu = undefined;
    this.onClose?.(this.target);
  }
}
