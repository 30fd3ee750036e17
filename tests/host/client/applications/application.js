// Evidence: `client/applications/api/application.d.mts` in foundry-vtt-types.
import { isPlain } from "../../shared/utils/index.js";
import { session } from "../connection.js";
import { Hooks } from "../hooks.js";
import { i18n } from "../i18n.js";
import { h } from "../ui/dom.js";
import { controlEntry, drawFrame, fitOnScreen, place, raise, RENDER_STATES } from "./frame.js";
import { ContextMenu } from "./ux/context-menu.js";
import { FormDataExtended } from "./ux/form-data.js";

export const instances = new Map();
let lastId = 0;

/** Along the class chain, arrays are joined and objects merged. */
function mergeOptions(into, from) {
  for (const [key, value] of Object.entries(from)) {
    if (Array.isArray(value)) into[key] = [...(Array.isArray(into[key]) ? into[key] : []), ...value];
    else into[key] = isPlain(value) ? mergeOptions({ ...into[key] }, value) : value;
  }
  return into;
}

export class ApplicationV2 extends EventTarget {
  static BASE_APPLICATION = ApplicationV2;
  static RENDER_STATES = RENDER_STATES;
  static TABS = {};
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: {
      frame: true,
      positioned: true,
      title: "",
      icon: "",
      controls: [],
      resizable: false,
      contentTag: "section",
      contentClasses: [],
    },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  #id;
  #element = null;
  #window = {};
  #state = RENDER_STATES.NONE;
  #turn = Promise.resolve();
  tabGroups = {};

  static *inheritanceChain() {
    for (let Class = this; ; Class = Object.getPrototypeOf(Class)) {
      yield Class;
      if (Class === this.BASE_APPLICATION) return;
    }
  }

  constructor(options = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.#id = this.options.id.replace("{id}", this.options.uniqueId);
    this.position = { ...this.options.position };
  }

  _initializeApplicationOptions(options) {
    const defaults = [...this.constructor.inheritanceChain()]
      .reverse()
      .filter((Class) => Object.hasOwn(Class, "DEFAULT_OPTIONS"))
      .map((Class) => Class.DEFAULT_OPTIONS);
    const merged = [...defaults, options].reduce(mergeOptions, {});
    if (merged.window.frame) merged.classes.unshift("application");
    return { ...merged, classes: [...new Set(merged.classes)], uniqueId: String(++lastId) };
  }

  get id() {
    return this.#id;
  }
  get element() {
    return this.#element;
  }
  get window() {
    return this.#window;
  }
  get classList() {
    return this.#element?.classList;
  }
  get form() {
    return [this.#element, this.#window.content].find((element) => element?.tagName === "FORM") ?? null;
  }
  get state() {
    return this.#state;
  }
  get rendered() {
    return this.#state === RENDER_STATES.RENDERED && instances.get(this.id) === this;
  }
  get hasFrame() {
    return this.options.window.frame;
  }
  get minimized() {
    return false;
  }
  get title() {
    return i18n.localize(this.options.window.title);
  }

  /** Renders and closes take turns. */
  #queue(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => undefined);
    return done.then(() => this);
  }

  #callHooks(prefix, ...details) {
    for (const { name } of this.constructor.inheritanceChain())
      if (name) Hooks.callAll(prefix + name, this, ...details);
  }

  render(given = {}, legacy = {}) {
    const options = typeof given === "boolean" ? { ...legacy, force: given } : { ...given };
    return this.#queue(() => this.#render(options));
  }

  async #render(options) {
    const isFirstRender = (options.isFirstRender = this.#state !== RENDER_STATES.RENDERED);
    if ((isFirstRender && !options.force) || this._canRender(options) === false) return;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (isFirstRender) await this._preFirstRender(context, options);
    await this._preRender(context, options);
    if (isFirstRender) {
      this.#element = await this._renderFrame(options);
      this._attachFrameListeners();
    }
    const result = await this._renderHTML(context, options);
    this._replaceHTML(result, this.#window.content ?? this.#element, options);
    // dnd5e's elements look their application up as they are connected.
    instances.set(this.id, this);
    if (isFirstRender) await this._insertElement(this.#element, options);
    if (this.hasFrame) this._updateFrame(options);
    this.#state = RENDER_STATES.RENDERED;
    if (isFirstRender || options.position) this.setPosition(options.position);
    if (isFirstRender) await this._onFirstRender(context, options);
    if (options.force && this.hasFrame) this.bringToFront();
    await this._onRender(context, options);
    this.dispatchEvent(new Event("render"));
    this.#callHooks("render", this.#element, context, options);
    await this._postRender(context, options);
  }

  close(options = {}) {
    return this.#queue(async () => {
      if (!this.#element) return;
      await this._preClose(options);
      this._removeElement(this.#element);
      this.#element = null;
      this.#state = RENDER_STATES.CLOSED;
      instances.delete(this.id);
      this._onClose(options);
      this.dispatchEvent(new Event("close"));
      this.#callHooks("close");
    });
  }

  _configureRenderOptions(options) {
    if (options.isFirstRender && this.hasFrame)
      options.window = {
        title: this.title,
        icon: this.options.window.icon,
        controls: true,
        ...options.window,
      };
    if (typeof options.tab === "string") this.tabGroups[Object.keys(this.constructor.TABS)[0]] = options.tab;
    else Object.assign(this.tabGroups, options.tab);
  }

  async _prepareContext() {
    const groups = Object.keys(this.constructor.TABS);
    return groups.length === 1 ? { tabs: this._prepareTabs(groups[0]) } : {};
  }

  async _renderFrame() {
    const element = h(this.options.tag, { id: this.id, class: this.options.classes.join(" ") });
    if (this.hasFrame) this.#window = drawFrame(this, element);
    return element;
  }

  _updateFrame({ window: changes = {} }) {
    const { title, icon, controls, controlsDropdown } = this.#window;
    if ("title" in changes) title.textContent = changes.title;
    if ("icon" in changes) icon.className = `window-icon ${changes.icon || "hidden"}`;
    if (!changes.controls) return;
    controlsDropdown.replaceChildren(...Array.from(this._headerControlButtons(), controlEntry));
    controls.hidden = !controlsDropdown.firstChild;
  }

  _insertElement(element) {
    const old = document.getElementById(element.id);
    if (old) old.replaceWith(element);
    else document.body.append(element);
  }
  _removeElement(element) {
    element.remove();
  }

  _getHeaderControls() {
    return [...this.options.window.controls];
  }
  *_headerControlButtons() {
    const controls = this._getHeaderControls();
    this.#callHooks("getHeaderControls", controls);
    yield* controls.filter(({ visible = true }) =>
      typeof visible === "function" ? visible.call(this) : visible,
    );
  }

  _attachFrameListeners() {
    for (const type of ["click", "auxclick"])
      this.#element.addEventListener(type, (event) => this.#act(event));
    this.form?.addEventListener("submit", (event) => this._onSubmitForm(this.options.form, event));
    this.form?.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
  }

  #act(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const { action } = target.dataset;
    const given = this.options.actions[action];
    const { handler, buttons = [0] } = typeof given === "object" ? given : { handler: given };
    if (!buttons.includes(event.button)) return;
    if (action === "close") void this.close();
    else if (action === "toggleControls") this.#window.controlsDropdown.toggleAttribute("hidden");
    else if (action === "tab") this._onClickTab(event);
    else if (handler) handler.call(this, event, target);
    else this._onClickAction(event, target);
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    const form = event.currentTarget;
    await handler?.call(this, event, form, new FormDataExtended(form));
    if (closeOnSubmit) await this.close({ submitted: true });
  }
  _onChangeForm(config, event) {
    if (config.submitOnChange) void this._onSubmitForm(config, event);
  }
  async submit(options) {
    const event = new SubmitEvent("submit", { cancelable: true });
    return this.options.form.handler.call(this, event, this.form, new FormDataExtended(this.form), options);
  }

  _getTabsConfig(group) {
    return this.constructor.TABS[group] ?? null;
  }
  _prepareTabs(group) {
    const { tabs = [], initial = null, labelPrefix } = this._getTabsConfig(group) ?? {};
    this.tabGroups[group] ??= initial;
    const prepare = (tab) => {
      const active = this.tabGroups[group] === tab.id;
      const label = labelPrefix && `${labelPrefix}.${tab.id}`;
      return [tab.id, { label, ...tab, group, active, cssClass: active ? "active" : "" }];
    };
    return Object.fromEntries(tabs.map(prepare));
  }
  _onClickTab(event) {
    const { tab, group } = event.target.closest("[data-tab]").dataset;
    this.changeTab(tab, group, { event });
  }
  changeTab(tab, group, { force = false } = {}) {
    if (this.tabGroups[group] === tab && !force) return;
    const content = this.#window.content ?? this.#element;
    const links = `.tabs [data-group="${group}"]`;
    if (!content.querySelector(`${links}[data-tab="${tab}"]`))
      throw new Error(`No matching tab element found for group "${group}" and tab "${tab}"`);
    for (const element of content.querySelectorAll(`${links}, .tab[data-group="${group}"]`))
      element.classList.toggle("active", element.dataset.tab === tab);
    this.tabGroups[group] = tab;
  }

  /** A window is centred at first, and is kept on the screen only when this is called. */
  setPosition(changes = {}) {
    if (!this.#element) throw new Error("An application must be rendered before it is positioned.");
    if (!this.hasFrame || !this.options.window.positioned) return;
    Object.assign(this.position, this._updatePosition({ ...this.position, ...changes }));
    place(this.#element, this.position);
    this._onPosition(this.position);
    return this.position;
  }
  _updatePosition(position) {
    return fitOnScreen(this.#element, position);
  }
  bringToFront() {
    raise(this, this.#element);
  }
  async maximize() {}

  _createContextMenu(entriesOf, selector, { container = this.#element, hookName, ...options } = {}) {
    const entries = entriesOf.call(this);
    if (hookName) Hooks.callAll(hookName, this, entries);
    return new ContextMenu.implementation(container, selector, entries, { jQuery: false, ...options });
  }

  _canRender() {}
  async _preFirstRender() {}
  async _preRender() {}
  async _onFirstRender() {}
  async _onRender() {}
  async _postRender() {}
  async _preClose() {}
  _onClose() {}
  _onPosition() {}
  _onClickAction() {}
}

if (session.generation >= 14)
  ApplicationV2.prototype.renderChild = function (child, options) {
    this.addEventListener("close", () => child.close(), { once: true });
    return child.render({ force: true, ...options });
  };
