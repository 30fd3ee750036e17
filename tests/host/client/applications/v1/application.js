// Evidence: `client/appv1/api/application-v1.d.mts`. Each render replaces all of the content, so a tab that a module
// added is lost (foundryvtt/pf2e issue 21964).
import { renderTemplate } from "../../handlebars.js";
import { Hooks } from "../../hooks.js";
import { i18n } from "../../i18n.js";
import { h } from "../../ui/dom.js";
import { fitOnScreen, moveBy, place, raise, RENDER_STATES } from "../frame.js";
import { dragDropFor } from "../ux/drag-drop.js";
import { Tabs } from "../ux/tabs.js";

const $ = window.jQuery;
export const windows = {};
let lastId = 0;

export class Application {
  static RENDER_STATES = RENDER_STATES;

  static get defaultOptions() {
    return {
      baseApplication: null,
      ...{ width: null, height: null, top: null, left: null },
      popOut: true,
      resizable: false,
      id: "",
      classes: [],
      title: "",
      template: null,
      scrollY: [],
      tabs: [],
      dragDrop: [],
    };
  }

  appId = ++lastId;
  _element = null;
  _state = RENDER_STATES.NONE;
  #turn = Promise.resolve();

  constructor(options = {}) {
    this.options = foundry.utils.mergeObject(this.constructor.defaultOptions, options);
    const { width, height, left, top } = this.options;
    this.position = { width, height, left, top };
    this._dragDrop = this._createDragDropHandlers();
    this._tabs = this._createTabHandlers();
  }

  _createDragDropHandlers() {
    return this.options.dragDrop.map((selectors) => dragDropFor(this, selectors));
  }
  _createTabHandlers() {
    const callback = (...details) => this._onChangeTab(...details);
    return this.options.tabs.map((config) => new Tabs({ ...config, callback }));
  }

  get id() {
    return this.options.id || `app-${this.appId}`;
  }
  get element() {
    return this._element ?? $();
  }
  get template() {
    return this.options.template;
  }
  get popOut() {
    return this.options.popOut;
  }
  get rendered() {
    return this._state === RENDER_STATES.RENDERED;
  }
  get title() {
    return i18n.localize(this.options.title);
  }

  getData() {
    return {};
  }

  /** Hooks stop at the `baseApplication`, so an actor's sheet fires no `renderApplication`. */
  _callHooks(nameOf, ...details) {
    for (let Class = this.constructor; Class.prototype; Class = Object.getPrototypeOf(Class)) {
      Hooks.callAll(nameOf(Class.name), this, ...details);
      if (Class.name === this.options.baseApplication) return;
    }
  }

  render(force = false, options = {}) {
    this.#turn = this.#turn.then(() => this._render(force, options)).catch(reportError);
    return this;
  }

  async _render(force, { left, top, width, height, ...options } = {}) {
    const isFirst = !this._element;
    if (isFirst && !force) return;
    Object.assign(this.options, options);
    const data = await this.getData(this.options);
    const inner = await this._renderInner(data);
    if (!isFirst && !this._element) return;
    const scrolls = this.options.scrollY.map((selector) => this.element.find(selector).scrollTop());
    if (isFirst) this._injectHTML(this.popOut ? await this._renderOuter() : inner);
    if (this.popOut || !isFirst) this._replaceHTML(this._element, inner);
    this._state = RENDER_STATES.RENDERED;
    this._activateCoreListeners(inner);
    this.activateListeners(inner);
    this.setPosition(JSON.parse(JSON.stringify({ left, top, width, height })));
    this.options.scrollY.forEach((selector, i) => inner.find(selector).scrollTop(scrolls[i] ?? 0));
    if (force && this.popOut) this.bringToTop();
    this._callHooks((name) => `render${name}`, isFirst ? this._element : inner, data);
  }

  async _renderInner(data) {
    return $((await renderTemplate(this.template, data)).trim());
  }

  async _renderOuter() {
    const buttons = this._getHeaderButtons();
    this._callHooks((name) => `get${name}HeaderButtons`, buttons);
    const link = ({ label, icon, onclick, ...button }) =>
      h(
        "a",
        { class: `header-button control ${button.class}`, role: "button", onclick },
        h("i", { class: icon, "aria-hidden": "true" }),
        i18n.localize(label ?? ""),
      );
    const header = h(
      "header",
      { class: "window-header" },
      h("h4", { class: "window-title" }),
      buttons.map(link),
    );
    const classes = ["app", "window-app", ...this.options.classes, "themed", "theme-light"];
    const attributes = { id: this.id, class: classes.join(" "), "data-appid": this.appId };
    const frame = h("div", attributes, header, h("section", { class: "window-content" }));
    frame.addEventListener("pointerdown", () => this.bringToTop());
    moveBy(header, this);
    windows[this.appId] = this;
    return $(frame);
  }

  _injectHTML(html) {
    this._element = html.appendTo(document.body);
  }

  _replaceHTML(element, html) {
    if (!this.popOut) return void element.replaceWith((this._element = html));
    element.find(".window-title").text(this.title);
    element.children(".window-content").empty().append(html);
  }

  _getHeaderButtons() {
    return [{ label: "Close", class: "close", icon: "fa-solid fa-xmark", onclick: () => this.close() }];
  }

  _activateCoreListeners(html) {
    const root = this.popOut ? html[0].parentElement : html[0];
    for (const handler of [...this._tabs, ...this._dragDrop]) handler.bind(root);
  }
  activateListeners() {}

  activateTab(name, { group, triggerCallback = true } = {}) {
    this._tabs.find((tabs) => !group || tabs.group === group).activate(name, { triggerCallback });
  }
  _onChangeTab() {
    this.setPosition();
  }

  _canDragStart() {
    return game.user.isGM;
  }
  _canDragDrop() {
    return game.user.isGM;
  }
  _onDragStart() {}
  _onDragOver() {}
  _onDrop() {}

  setPosition(changes = {}) {
    if (!this.popOut || !this._element) return;
    Object.assign(this.position, fitOnScreen(this._element[0], { ...this.position, ...changes }));
    place(this._element[0], this.position);
    return this.position;
  }
  bringToTop() {
    raise(this, this._element[0]);
  }
  async maximize() {}

  async close() {
    const { element } = this;
    if (!this._element) return;
    element.remove();
    this._element = null;
    this._state = RENDER_STATES.CLOSED;
    delete windows[this.appId];
    this._callHooks((name) => `close${name}`, element);
  }
}
