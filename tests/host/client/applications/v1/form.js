// Evidence: `client/appv1/api/form-application-v1.d.mts`.
import { FormDataExtended } from "../ux/form-data.js";
import { Application } from "./application.js";

const FIELDS = "input, select, textarea, range-picker, color-picker, file-picker, multi-select";

export class FormApplication extends Application {
  static _customElements = [];
  static get defaultOptions() {
    return {
      ...super.defaultOptions,
      classes: ["form"],
      closeOnSubmit: true,
      editable: true,
      submitOnChange: false,
      submitOnClose: false,
    };
  }

  form = null;
  editors = {};

  constructor(object = {}, options = {}) {
    super(options);
    this.object = object;
  }

  get isEditable() {
    return this.options.editable;
  }

  getData() {
    return { object: this.object, options: this.options, title: this.title };
  }

  /** Only a named field gets the focus back. */
  async _render(force, options) {
    const name = this.element.find(":focus").attr("name");
    await super._render(force, options);
    if (name) this.form.elements[name]?.focus?.();
  }

  _activateCoreListeners(html) {
    super._activateCoreListeners(html);
    this.form = html.filter("form")[0] ?? html.find("form")[0] ?? null;
    if (!this.form) return;
    this.form.onsubmit = (event) => void this._onSubmit(event);
    if (!this.isEditable) this._disableFields(this.form);
  }

  activateListeners(html) {
    if (this.isEditable) html.on("change", FIELDS, (event) => void this._onChangeInput(event));
  }

  _disableFields(form) {
    for (const control of form.querySelectorAll(`${FIELDS}, button`)) control.disabled = true;
  }

  async _onChangeInput(event) {
    if (this.options.submitOnChange) return this._onSubmit(event);
  }

  async _onSubmit(event, { updateData = null, preventClose = false } = {}) {
    event.preventDefault();
    if (!this.rendered || !this.isEditable) return false;
    const data = this._getSubmitData(updateData);
    await this._updateObject(event, data);
    if (this.options.closeOnSubmit && !preventClose) await this.close({ submit: false });
    return data;
  }

  /** Every named field of the form, whichever was changed. */
  _getSubmitData(updateData) {
    return { ...new FormDataExtended(this.form).object, ...foundry.utils.flattenObject(updateData ?? {}) };
  }

  async submit(options) {
    await this._onSubmit(new Event("submit"), options);
    return this;
  }

  async close({ submit = this.options.submitOnClose } = {}) {
    if (submit && this.form) await this.submit({ preventClose: true });
    return super.close();
  }
}
