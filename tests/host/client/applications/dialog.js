// Evidence: `client/applications/api/dialog.d.mts`.
import { i18n } from "../i18n.js";
import { h } from "../ui/dom.js";
import { ApplicationV2 } from "./application.js";
import { FormDataExtended } from "./ux/form-data.js";

const CHECK = "fa-solid fa-check";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
  };

  _initializeApplicationOptions(options) {
    if (!options.buttons?.length) throw new Error("A dialog needs at least one button.");
    return super._initializeApplicationOptions(options);
  }

  async _renderHTML() {
    const { content = "", buttons } = this.options;
    const innerHTML = typeof content === "string" ? window.DOMPurify.sanitize(content) : content.innerHTML;
    const buttonFor = ({ action, label, icon, type = "submit", ...rest }) =>
      h(
        "button",
        { type, class: rest.class, "data-action": action, autofocus: rest.default && "" },
        icon && h("i", { class: icon, "aria-hidden": "true" }),
        h("span", {}, i18n.localize(label ?? "")),
      );
    const onsubmit = (event) => this._onSubmit(event.submitter, event);
    // Parsed within this form, the content loses any form of its own. OSE's roll dialog relies on that.
    const inside = `<div class="dialog-content standard-form">${innerHTML}</div>`;
    return h(
      "form",
      { class: "dialog-form standard-form", autocomplete: "off", onsubmit, innerHTML: inside },
      h("footer", { class: "form-footer" }, buttons.map(buttonFor)),
    );
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  async _onFirstRender() {
    this.element.querySelector("[autofocus]")?.focus();
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  _onClickAction(event, target) {
    if (target.matches(".form-footer > button")) void this._onSubmit(target, event);
  }

  async _onSubmit(target, event) {
    event.preventDefault();
    const { action, callback } = this.options.buttons.find(({ action }) => action === target.dataset.action);
    await this.options.submit?.((await callback?.(event, target, this)) ?? action, this);
    return this.options.form.closeOnSubmit ? this.close({ submitted: true }) : this;
  }

  static wait({ rejectClose = false, close, render, ...options }) {
    return new Promise((resolve, reject) => {
      const submit = async (result, dialog) => (await options.submit?.(result, dialog), resolve(result));
      const dialog = new this({ ...options, submit });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("The dialog was dismissed."));
        else resolve(result ?? null);
      });
      dialog.render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, buttons = [], ...options } = {}) {
    const answers = [
      { action: "yes", label: "Yes", icon: CHECK, callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...no },
    ];
    return this.wait({ position: { width: 400 }, ...options, buttons: [...answers, ...buttons] });
  }

  static prompt({ ok, buttons = [], ...options } = {}) {
    const answer = { action: "ok", label: "Confirm", icon: CHECK, default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...options, buttons: [answer, ...buttons] });
  }

  static input({ ok, ...options } = {}) {
    const callback = (_event, { form }) => new FormDataExtended(form).object;
    return this.prompt({ ...options, ok: { callback, ...ok } });
  }
}
