// Evidence: `client/appv1/api/dialog-v1.d.mts`.
import { h } from "../../ui/dom.js";
import { Application } from "./application.js";

const CHECK = '<i class="fa-solid fa-check"></i>';

export class Dialog extends Application {
  static get defaultOptions() {
    return { ...super.defaultOptions, classes: ["dialog"], width: 400, jQuery: true };
  }

  constructor(data, options) {
    super(options);
    this.data = data;
  }

  get title() {
    return this.data.title ?? "Dialog";
  }
  get #html() {
    return this.options.jQuery ? this.element : this.element[0];
  }

  async _renderInner() {
    const buttonFor = ([id, button]) =>
      h("button", {
        class: `dialog-button ${id} ${id === this.data.default ? "default" : ""}`,
        "data-button": id,
        innerHTML: `${button.icon ?? ""} ${button.label ?? ""}`,
        onclick: (event) => this.submit(button, event),
      });
    const buttons = Object.entries(this.data.buttons ?? {}).filter(
      ([, { condition }]) => condition !== false,
    );
    return window.jQuery([
      h("div", { class: "dialog-content", innerHTML: this.data.content ?? "" }),
      h("div", { class: "dialog-buttons" }, buttons.map(buttonFor)),
    ]);
  }

  activateListeners(html) {
    html.find("form").on("submit", (event) => event.preventDefault());
    this.element[0].onkeydown = (event) => this._onKeyDown(event);
    html.find(".default").trigger("focus");
    this.data.render?.(this.options.jQuery ? html : html[0]);
  }

  _onKeyDown(event) {
    if (event.key === "Escape") return void this.close();
    if (event.key !== "Enter" || !this.data.default || event.target.matches("button, textarea")) return;
    event.preventDefault();
    this.submit(this.data.buttons[this.data.default], event);
  }

  submit(button, event) {
    button.callback?.call(this, this.#html, event);
    void this.close();
  }

  async close(options) {
    if (this.rendered) this.data.close?.(this.#html);
    return super.close(options);
  }

  static wait(data, options, renderOptions) {
    return new Promise((resolve, reject) => {
      const resolving = ([id, button]) => [
        id,
        { ...button, callback: (...details) => resolve(button.callback ? button.callback(...details) : id) },
      ];
      const buttons = Object.fromEntries(Object.entries(data.buttons).map(resolving));
      function close(html) {
        const result = data.close?.(html);
        if (result === undefined) reject(new Error("The dialog was closed without a choice."));
        else resolve(result);
      }
      new this({ ...data, buttons, close }, options).render(true, renderOptions);
    });
  }

  static confirm({ yes = () => true, no = () => false, defaultYes = true, rejectClose, options, ...data }) {
    const buttons = {
      yes: { icon: CHECK, label: "Yes", callback: yes },
      no: { icon: '<i class="fa-solid fa-xmark"></i>', label: "No", callback: no },
    };
    const close = () => (rejectClose ? undefined : null);
    return this.wait({ ...data, buttons, default: defaultYes ? "yes" : "no", close }, options);
  }

  static prompt({ label, callback, rejectClose = true, options, ...data }) {
    const close = () => (rejectClose ? undefined : null);
    return this.wait(
      { ...data, buttons: { ok: { icon: CHECK, label, callback } }, default: "ok", close },
      options,
    );
  }
}
