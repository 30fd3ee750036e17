// ApplicationV1 actor sheets. Evidence: `client/appv1/api/{application-v1,form-application-v1}.d.mts` and
// `client/applications/ux/tabs.d.mts`. A tab that a module added is lost at each render (foundryvtt/pf2e issue 21964).
import { Hooks } from "../hooks.js";
import { draggable, h, icon } from "../ui/dom.js";
import { raise } from "../applications/application.js";

export class Tabs {
  constructor({ navSelector, contentSelector, initial }) {
    Object.assign(this, { _navSelector: navSelector, _contentSelector: contentSelector, active: initial });
  }

  bind(html) {
    this._nav = html.querySelector(this._navSelector);
    this._content = html.querySelector(this._contentSelector);
    if (!this._nav) return;
    this.activate(this.active);
    this._nav.addEventListener("click", (event) => {
      const name = event.target.closest("[data-tab]")?.dataset.tab;
      if (name && name !== this.active) this.activate(name);
    });
  }

  /** A tab that is not there gives way to the first. */
  activate(name) {
    const links = [...this._nav.querySelectorAll("[data-tab]")];
    this.active = (links.find((link) => link.dataset.tab === name) ?? links[0]).dataset.tab;
    const panes = this._content.querySelectorAll(`.tab[data-group="${this._nav.dataset.group}"]`);
    for (const element of [...links, ...panes])
      element.classList.toggle("active", element.dataset.tab === this.active);
  }
}

let lastId = 0;

export class ActorSheet {
  appId = ++lastId;
  #frame = null;
  #position = { left: 200, top: 30 };

  constructor({ document }) {
    this.document = this.actor = this.object = document;
    this.options = { editable: document.isOwner };
    this._tabs = this.tabOptions().map((options) => new Tabs(options));
  }

  get element() {
    return window.jQuery(this.#frame ?? []);
  }
  get rendered() {
    return this.#frame !== null;
  }

  #callHooks(name, ...details) {
    for (let Class = this.constructor; Class.prototype; Class = Object.getPrototypeOf(Class))
      Hooks.callAll(name(Class.name), this, ...details);
  }

  render(force = false) {
    void Promise.resolve().then(() => this.#render(force));
    return this;
  }

  #render(force) {
    const isFirst = !this.#frame;
    if (isFirst && !force) return;
    const form = this.form();
    if (isFirst) document.body.append((this.#frame = this.#outer()));
    this.#frame.querySelector(".window-content").replaceChildren(form);
    this.document.apps[this.appId] = this;
    for (const tabs of this._tabs) tabs.bind(form);
    this.activateListeners?.(form);
    // Any change within the form submits every named field in it.
    const submit = (event) => {
      event.preventDefault();
      void this.document.update(Object.fromEntries(new FormData(form)));
    };
    if (this.document.isOwner) for (const type of ["change", "submit"]) form.addEventListener(type, submit);
    else
      for (const control of form.querySelectorAll("input, select, textarea, button")) control.disabled = true;
    if (force) this.bringToTop();
    this.#callHooks((name) => `render${name}`, window.jQuery(isFirst ? this.#frame : form), {});
  }

  #outer() {
    const buttons = [
      { label: "Close", class: "close", icon: "fa-solid fa-xmark", onclick: () => this.close() },
    ];
    this.#callHooks((name) => `get${name}HeaderButtons`, buttons);
    const header = h(
      "header",
      { class: "window-header" },
      h("h4", { class: "window-title" }, this.document.name),
      buttons.map((button) =>
        h(
          "a",
          { class: `header-button ${button.class}`, role: "button", onclick: button.onclick },
          button.icon ? h("i", { class: button.icon, "aria-hidden": "true" }) : icon("circle"),
          button.label,
        ),
      ),
    );
    const frame = h(
      "div",
      {
        id: `${this.constructor.name}-${this.document.uuid.replaceAll(".", "-")}`,
        class: "app window-app sheet actor themed theme-light",
        onpointerdown: () => this.bringToTop(),
      },
      header,
      h("section", { class: "window-content" }),
    );
    const place = ({ left, top }) => {
      this.#position = { left, top };
      Object.assign(frame.style, { left: `${left}px`, top: `${top}px` });
    };
    draggable(header, () => this.#position, place);
    place(this.#position);
    return frame;
  }

  bringToTop() {
    this.#frame.style.zIndex = raise();
  }

  async close() {
    const { element } = this;
    this.#frame?.remove();
    this.#frame = null;
    delete this.document.apps[this.appId];
    this.#callHooks((name) => `close${name}`, element);
  }
}
