// Evidence: `client/applications/ux/drag-drop.d.mts`, and dnd5e's `module/drag-drop.mjs`.

export class DragDrop {
  static get implementation() {
    return CONFIG.ux.DragDrop;
  }

  constructor({ dragSelector = null, dropSelector = null, permissions = {}, callbacks = {} } = {}) {
    Object.assign(this, { dragSelector, dropSelector, permissions, callbacks });
  }

  /** Handlers are properties, so that binding again does not double them. */
  bind(html) {
    const { dragSelector, dropSelector } = this;
    if (dragSelector && this.can("dragstart", dragSelector))
      for (const element of html.querySelectorAll(dragSelector)) {
        element.draggable = true;
        element.ondragstart = (event) => void this._handleDragStart(event);
        element.ondragend = (event) => void this._handleDragEnd(event);
      }
    if (this.can("drop", dropSelector))
      for (const element of !dropSelector || html.matches(dropSelector)
        ? [html]
        : html.querySelectorAll(dropSelector)) {
        element.ondragover = (event) => void this._handleDragOver(event);
        element.ondrop = (event) => void this._handleDrop(event);
      }
    return this;
  }

  can(action, selector) {
    return this.permissions[action]?.(selector) ?? true;
  }
  callback(event, action) {
    return this.callbacks[action]?.(event);
  }

  _handleDragStart(event) {
    this.callback(event, "dragstart");
    if (event.dataTransfer.items.length) event.stopPropagation();
  }
  _handleDragEnd(event) {
    this.callback(event, "dragend");
  }
  _handleDragOver(event) {
    event.preventDefault();
    this.callback(event, "dragover");
  }
  _handleDrop(event) {
    event.preventDefault();
    this.callback(event, "drop");
  }
}

/** A handler that calls an application's own drag and drop methods. */
export const dragDropFor = (application, selectors) =>
  new DragDrop.implementation({
    ...selectors,
    permissions: {
      dragstart: (selector) => application._canDragStart(selector),
      drop: (selector) => application._canDragDrop(selector),
    },
    callbacks: {
      dragstart: (event) => application._onDragStart(event),
      dragover: (event) => application._onDragOver(event),
      drop: (event) => application._onDrop(event),
    },
  });

export function startItemDrag(actor, { currentTarget, dataTransfer }) {
  const item = actor.items.get(currentTarget.dataset.itemId);
  if (item) dataTransfer.setData("text/plain", JSON.stringify({ type: "Item", uuid: item.uuid }));
}
