// Evidence: `client/appv1/api/document-sheet-v1.d.mts` and `client/appv1/sheets/{actor,item}-sheet.d.mts`.
import { LEVELS } from "../../../shared/permissions.js";
import { getDragEventData } from "../../enrich.js";
import { Hooks } from "../../hooks.js";
import { isLocked, refuseToShow, sheetId } from "../document-sheet.js";
import { startItemDrag } from "../ux/drag-drop.js";
import { FormApplication } from "./form.js";

export class DocumentSheet extends FormApplication {
  static get defaultOptions() {
    return { ...super.defaultOptions, classes: ["sheet"], viewPermission: LEVELS.LIMITED };
  }

  get document() {
    return this.object;
  }
  get id() {
    return sheetId(this, this.document);
  }
  get title() {
    return this.document.name;
  }
  get isEditable() {
    return this.options.editable && this.document.isOwner && !isLocked(this.document);
  }

  getData() {
    const { document, isEditable: editable, options, title } = this;
    const [cssClass, data] = [editable ? "editable" : "locked", document.toObject(false)];
    return {
      cssClass,
      editable,
      document,
      data,
      limited: document.limited,
      options,
      owner: document.isOwner,
      title,
    };
  }

  async _render(force, options) {
    if (!this.document.testUserPermission(game.user, this.options.viewPermission))
      return force ? refuseToShow() : undefined;
    await super._render(force, options);
    if (this.rendered) this.document.apps[this.appId] = this;
  }

  async _updateObject(_event, data) {
    return this.document.update(data);
  }

  async close(options) {
    await super.close(options);
    delete this.document.apps[this.appId];
  }
}

const SAVES_ITSELF = { closeOnSubmit: false, submitOnClose: true, submitOnChange: true, resizable: true };

export class ActorSheet extends DocumentSheet {
  static get defaultOptions() {
    return {
      ...super.defaultOptions,
      ...SAVES_ITSELF,
      width: 800,
      height: 720,
      baseApplication: "ActorSheet",
      dragDrop: [{ dragSelector: ".item-list .item" }],
      token: null,
    };
  }

  get actor() {
    return this.object;
  }
  get token() {
    return this.actor.token ?? this.options.token;
  }

  getData(options) {
    const context = super.getData(options);
    const items = context.data.items.sort((a, b) => (a.sort ?? 0) - (b.sort ?? 0));
    return { ...context, actor: this.actor, items, effects: context.data.effects };
  }

  /** A value that an Active Effect changed is not written back. */
  _getSubmitData(updateData) {
    const data = super._getSubmitData(updateData);
    for (const key of Object.keys(foundry.utils.flattenObject(this.actor.overrides ?? {}))) delete data[key];
    return data;
  }

  _canDragStart() {
    return this.isEditable;
  }
  _canDragDrop() {
    return this.isEditable;
  }
  _onDragStart(event) {
    startItemDrag(this.actor, event);
  }

  async _onDrop(event) {
    const data = getDragEventData(event);
    if (Hooks.call("dropActorSheetData", this.actor, this, data) === false) return;
    return this[`_onDrop${data.type}`]?.(event, data);
  }
  async _onDropItem(event, { uuid }) {
    const item = await foundry.utils.fromUuid(uuid);
    if (!this.actor.isOwner) return false;
    if (item.parent === this.actor) return this._onSortItem(event, item.toObject());
    return this._onDropItemCreate(item.toObject(), event);
  }
  _onDropItemCreate(data) {
    return this.actor.createEmbeddedDocuments("Item", [data].flat());
  }
  _onSortItem() {}
}

export class ItemSheet extends DocumentSheet {
  static get defaultOptions() {
    return { ...super.defaultOptions, ...SAVES_ITSELF, width: 500, baseApplication: "ItemSheet" };
  }

  get item() {
    return this.object;
  }
  get actor() {
    return this.item.actor;
  }

  getData(options) {
    return { ...super.getData(options), item: this.item };
  }
}
