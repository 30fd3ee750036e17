// Evidence: `client/applications/api/document-sheet.d.mts`.
import { LEVELS } from "../../shared/permissions.js";
import { ApplicationV2 } from "./application.js";

export const sheetId = (sheet, document) => `${sheet.constructor.name}-${document.uuid.replaceAll(".", "-")}`;

export const refuseToShow = () => ui.notifications.warn("You do not have permission to view this document.");

export const isLocked = ({ pack }) => Boolean(pack && game.packs.get(pack).locked);

async function submitToDocument(event, form, formData, { updateData, ...options } = {}) {
  if (!this.isEditable) return;
  await this._processSubmitData(
    event,
    form,
    this._prepareSubmitData(event, form, formData, updateData),
    options,
  );
}

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "{id}",
    tag: "form",
    classes: ["sheet"],
    viewPermission: LEVELS.LIMITED,
    editPermission: LEVELS.OWNER,
    form: { handler: submitToDocument },
  };

  _initializeApplicationOptions(options) {
    return { ...super._initializeApplicationOptions(options), uniqueId: sheetId(this, options.document) };
  }

  get document() {
    return this.options.document;
  }
  get title() {
    return this.document.name;
  }
  get isVisible() {
    return this.document.testUserPermission(game.user, this.options.viewPermission);
  }
  get isEditable() {
    return (
      !isLocked(this.document) && this.document.testUserPermission(game.user, this.options.editPermission)
    );
  }

  render(...options) {
    if (this.isVisible) return super.render(...options);
    if (!this.rendered) refuseToShow();
    return this.close();
  }

  _configureRenderOptions(options) {
    super._configureRenderOptions(options);
    if (this.hasFrame) options.window = { title: this.title, ...options.window };
  }

  async _prepareContext(options) {
    const { document } = this;
    return Object.assign(await super._prepareContext(options), {
      document,
      source: document._source,
      fields: document.schema?.fields,
      editable: this.isEditable,
      user: game.user,
      rootId: this.id,
    });
  }

  async _onFirstRender() {
    this.document.apps[this.id] = this;
  }

  async _onRender() {
    if (!this.isEditable) this._toggleDisabled(true);
  }

  _toggleDisabled(disabled) {
    for (const control of this.form?.elements ?? [])
      if (control.closest(".window-content")) control.disabled = disabled;
  }

  _processFormData(_event, _form, formData) {
    return foundry.utils.expandObject(formData.object);
  }
  _prepareSubmitData(event, form, formData, updateData) {
    return foundry.utils.mergeObject(this._processFormData(event, form, formData), updateData ?? {});
  }
  async _processSubmitData(_event, _form, submitData, options) {
    await this.document.update(submitData, options);
  }

  _onClose() {
    delete this.document.apps[this.id];
  }
}
