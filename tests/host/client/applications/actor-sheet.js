// Evidence: `client/applications/sheets/{actor,item}-sheet.d.mts`.
import { getDragEventData } from "../enrich.js";
import { Hooks } from "../hooks.js";
import { DocumentSheetV2 } from "./document-sheet.js";
import { dragDropFor, startItemDrag } from "./ux/drag-drop.js";

export class ActorSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { position: { width: 600 } };

  #dragDrop;

  get actor() {
    return this.document;
  }
  get token() {
    return this.document.token ?? null;
  }
  get _dragDrop() {
    return (this.#dragDrop ??= dragDropFor(this, { dragSelector: ".draggable" }));
  }

  async _onRender(context, options) {
    await super._onRender(context, options);
    this._dragDrop.bind(this.element);
  }

  _canDragStart() {
    return this.isEditable;
  }
  _canDragDrop() {
    return this.isEditable;
  }
  async _onDragStart(event) {
    startItemDrag(this.actor, event);
  }
  _onDragOver() {}

  async _onDrop(event) {
    const data = getDragEventData(event);
    if (Hooks.call("dropActorSheetData", this.actor, this, data) === false || !data.uuid) return;
    await this._onDropDocument(event, await foundry.utils.fromUuid(data.uuid));
  }
  async _onDropDocument(event, document) {
    return (await this[`_onDrop${document.documentName}`]?.(event, document)) ?? null;
  }
  async _onDropItem(_event, item) {
    if (!this.actor.isOwner || item.parent === this.actor) return null;
    return (await this.actor.createEmbeddedDocuments("Item", [item.toObject()]))[0];
  }
  _onSortItem() {}
}

export class ItemSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { position: { width: 480 } };

  get item() {
    return this.document;
  }
  get actor() {
    return this.document.actor;
  }
}
