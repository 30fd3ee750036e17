// Evidence: `client/applications/api/{document-sheet,handlebars-application}.d.mts`.
import { loadTemplates, renderTemplate } from "../handlebars.js";
import { h } from "../ui/dom.js";
import { ApplicationV2 } from "./application.js";

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { tag: "form", classes: ["sheet"], viewPermission: "LIMITED" };

  get document() {
    return this.options.document;
  }
  get title() {
    return this.document.name;
  }
  get isEditable() {
    return this.document.isOwner;
  }

  render(...options) {
    if (this.document.testUserPermission(game.user, this.options.viewPermission))
      return super.render(...options);
    if (!this.rendered) ui.notifications.warn("You do not have permission to view this document.");
    return this.close();
  }

  async _prepareContext() {
    return { document: this.document, editable: this.isEditable };
  }

  async _onFirstRender() {
    this.document.apps[this.id] = this;
    // Any change within the form submits every named field in it.
    this.element.addEventListener("change", ({ target }) => {
      if (this.isEditable && target.form === this.element)
        void this.document.update(Object.fromEntries(new FormData(this.element)));
    });
  }

  async _onRender() {
    if (this.isEditable || !this.element.matches("form")) return;
    for (const control of this.element.elements)
      if (control.closest(".window-content")) control.disabled = true;
  }

  _onClose() {
    delete this.document.apps[this.id];
  }
}

export const HandlebarsApplicationMixin = (Base) =>
  class HandlebarsApplication extends Base {
    static PARTS = {};

    _configureRenderParts() {
      return this.constructor.PARTS;
    }

    async _renderHTML(context, options) {
      const wanted = Object.entries(this._configureRenderParts(options)).filter(
        ([id]) => options.parts?.includes(id) ?? true,
      );
      const render = async ([id, { template, templates = [] }]) => {
        await loadTemplates(templates);
        const { children } = h("div", { innerHTML: await renderTemplate(template, context) });
        // Sayshal/Calendaria issue 189.
        if (children.length !== 1)
          throw new Error(`Template part "${id}" must render a single HTML element.`);
        children[0].dataset.applicationPart = id;
        return children[0];
      };
      return Promise.all(wanted.map(render));
    }

    _replaceHTML(parts, content) {
      for (const part of parts) {
        const old = content.querySelector(`[data-application-part="${part.dataset.applicationPart}"]`);
        if (old) old.replaceWith(part);
        else content.append(part);
      }
    }
  };
