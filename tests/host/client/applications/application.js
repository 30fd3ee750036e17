// Evidence: `client/applications/api/application.d.mts` in foundry-vtt-types.
import { isPlain } from "../../shared/changes.js";
import { Hooks } from "../hooks.js";
import { i18n } from "../i18n.js";
import { draggable, h, icon } from "../ui/dom.js";

export const instances = new Map();
let lastId = 0;
let topmost = 100;
/** The z-index that puts a window in front of all others. */
export const raise = () => ++topmost;

/** Along the class chain, arrays are joined and objects merged. */
function mergeOptions(into, from) {
  for (const [key, value] of Object.entries(from)) {
    if (Array.isArray(value)) into[key] = [...(into[key] ?? []), ...value];
    else into[key] = isPlain(value) ? mergeOptions({ ...into[key] }, value) : value;
  }
  return into;
}

export class ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { frame: true, title: "", icon: "", resizable: false },
    position: { width: "auto", height: "auto" },
    actions: {},
  };

  #element = null;
  #turn = Promise.resolve();
  minimized = false;

  static *inheritanceChain() {
    for (let Class = this; Class.prototype; Class = Object.getPrototypeOf(Class)) yield Class;
  }

  constructor(options = {}) {
    const chain = [...this.constructor.inheritanceChain()]
      .reverse()
      .filter((Class) => Object.hasOwn(Class, "DEFAULT_OPTIONS"));
    this.options = Object.freeze(
      [...chain.map((Class) => Class.DEFAULT_OPTIONS), options].reduce(mergeOptions, {}),
    );
    this.id = this.options.id.replace("{id}", ++lastId);
    this.position = { ...this.options.position };
  }

  get element() {
    return this.#element;
  }
  get rendered() {
    return this.#element !== null && instances.get(this.id) === this;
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

  render(given = {}, legacy = {}) {
    const options = typeof given === "boolean" ? { ...legacy, force: given } : { ...given };
    return this.#queue(async () => {
      options.isFirstRender = !this.#element;
      if (options.isFirstRender && !options.force) return;
      this._configureRenderOptions(options);
      const context = await this._prepareContext(options);
      const result = await this._renderHTML(context, options);
      this.#element ??= this.#frame();
      this._replaceHTML(
        result,
        this.#element.querySelector(":scope > .window-content") ?? this.#element,
        options,
      );
      if (options.isFirstRender) {
        if (this.options.window.frame) document.getElementById(this.id)?.remove();
        if (this.options.window.frame) document.body.append(this.#element);
        instances.set(this.id, this);
        this.setPosition(options.position);
        await this._onFirstRender(context, options);
      }
      if (options.force) this.bringToFront();
      await this._onRender(context, options);
      for (const { name } of this.constructor.inheritanceChain())
        Hooks.callAll(`render${name}`, this, this.#element, context, options);
    });
  }

  close(options = {}) {
    return this.#queue(() => {
      if (!this.#element) return;
      this.#element.remove();
      this.#element = null;
      instances.delete(this.id);
      this._onClose(options);
      for (const { name } of this.constructor.inheritanceChain()) Hooks.callAll(`close${name}`, this);
    });
  }

  #frame() {
    const { tag, classes, window: frame, actions } = this.options;
    const element = h(tag, {
      id: this.id,
      class: [...(frame.frame ? ["application"] : []), ...classes].join(" "),
    });
    element.addEventListener("submit", (event) => event.preventDefault());
    element.addEventListener("click", (event) => {
      const target = event.target.closest("[data-action]");
      if (target) actions[target.dataset.action]?.call(this, event, target);
    });
    if (!frame.frame) return element;
    const close = h(
      "button",
      { type: "button", class: "header-control", "aria-label": "Close", onclick: () => this.close() },
      icon("xmark"),
    );
    const header = h(
      "header",
      { class: "window-header" },
      h("i", { class: frame.icon }),
      h("h1", { class: "window-title" }, this.title),
      close,
    );
    element.append(header, h("section", { class: "window-content" }));
    element.classList.toggle("resizable", frame.resizable);
    element.addEventListener("pointerdown", () => this.bringToFront());
    draggable(
      header,
      () => this.position,
      (position) => this.setPosition(position),
    );
    return element;
  }

  /** A window is centred at first, and is kept on the screen only when this is called. */
  setPosition(changes = {}) {
    if (!this.#element) throw new Error("An application must be rendered before it is positioned.");
    if (!this.options.window.frame) return;
    const { style } = this.#element;
    const position = Object.assign(this.position, changes);
    for (const side of ["width", "height"])
      style[side] = position[side] === "auto" ? "" : `${position[side]}px`;
    const room = {
      left: innerWidth - this.#element.offsetWidth,
      top: innerHeight - this.#element.offsetHeight,
    };
    for (const edge of ["left", "top"]) {
      position[edge] = Math.max(0, Math.min(room[edge], position[edge] ?? room[edge] / 2));
      style[edge] = `${position[edge]}px`;
    }
  }

  bringToFront() {
    this.#element.style.zIndex = raise();
  }
  async maximize() {}

  _configureRenderOptions() {}
  async _prepareContext() {
    return {};
  }
  async _onFirstRender() {}
  async _onRender() {}
  _onClose() {}
}
