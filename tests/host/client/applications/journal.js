// Evidence: `client/applications/sheets/journal/*.d.mts` in the v14 types, and dnd5e's `class-page-sheet.mjs`.
import { JournalEntry, JournalEntryPage } from "../documents/kinds.js";
import { DocumentSheetConfig, sheetClassFor } from "../documents/sheets.js";
import { enrichHTML } from "../enrich.js";
import { button, h } from "../ui/dom.js";
import { DocumentSheetV2 } from "./document-sheet.js";
import { HandlebarsApplicationMixin } from "./handlebars-application.js";

export class JournalEntryPageHandlebarsSheet extends HandlebarsApplicationMixin(DocumentSheetV2) {
  static DEFAULT_OPTIONS = {
    classes: ["journal-sheet", "journal-entry-page"],
    mode: "edit",
    viewPermission: "OBSERVER",
    form: { submitOnChange: true },
    window: { resizable: true },
    position: { width: 600, height: 680 },
  };
  static EDIT_PARTS = { header: { template: "templates/journal/parts/page-header.hbs" } };
  static VIEW_PARTS = {};

  get isView() {
    return this.options.mode === "view";
  }
  get page() {
    return this.document;
  }
  _configureRenderParts() {
    return { ...this.constructor[this.isView ? "VIEW_PARTS" : "EDIT_PARTS"] };
  }
  async _prepareContext(options) {
    const { name, title, uuid } = this.document;
    return { ...(await super._prepareContext(options)), name, title, uuid };
  }
  /** In its view mode, the journal's sheet places it. */
  _insertElement(element) {
    if (!this.isView) super._insertElement(element);
  }
}

class TextPageSheet extends JournalEntryPageHandlebarsSheet {
  static EDIT_PARTS = { ...super.EDIT_PARTS, content: { template: "templates/journal/text-edit.hbs" } };
  static VIEW_PARTS = { content: { template: "templates/journal/text-view.hbs" } };

  async _prepareContext() {
    const enriched = await enrichHTML(this.document.text.content ?? "", { relativeTo: this.document });
    return { ...(await super._prepareContext()), enriched };
  }
}

const typeName = (type) => (type === "text" ? "Text" : game.i18n.localize(`TYPES.JournalEntryPage.${type}`));

/**
 * A list of pages, and one of them in its view mode: a sheet with no window, rendered again at every change. Like
 * any document's sheet it is a form, so the page's controls are disabled with it. Its own are kept out of the form.
 */
class JournalEntrySheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = {
    classes: ["journal-sheet", "journal-entry"],
    window: { resizable: true },
    form: { submitOnChange: true },
    position: { width: 960, height: 720 },
  };
  #pageId;
  #views = new Map();

  async _renderHTML(_context, { pageId }) {
    const pages = this.document.pages.filter((page) => page.testUserPermission(game.user, "OBSERVER"));
    const page = pages.find(({ id }) => id === (pageId ?? this.#pageId)) ?? pages[0];
    this.#pageId = page?.id;
    const link = ({ id, name }) =>
      button(name, () => this.render({ pageId: id }), { "aria-current": id === page?.id ? "page" : null });
    const types = h(
      "select",
      { "aria-label": "Type of page" },
      JournalEntryPage.TYPES.map((type) => h("option", { value: type }, typeName(type))),
    );
    const tools = [
      page?.isOwner && button("Edit page", () => page.sheet.render({ force: true })),
      this.isEditable && [types, button("Add page", () => this.#addPage(types.value))],
    ];
    const follow = ({ target }) => {
      const linked = pages.find(({ uuid }) => uuid === target.closest(".content-link")?.dataset.uuid);
      if (linked) void this.render({ pageId: linked.id });
    };
    return [
      h("nav", { class: "pages" }, pages.map(link), h("footer", {}, tools)),
      h("div", { class: "journal-entry-pages", onclick: follow }, page && (await this.#viewOf(page))),
    ];
  }

  async #viewOf(page) {
    const Sheet = sheetClassFor(page);
    if (!this.#views.has(page))
      this.#views.set(
        page,
        new Sheet({
          id: "{id}-view",
          document: page,
          mode: "view",
          tag: "article",
          window: { frame: false },
        }),
      );
    return (await this.#views.get(page).render({ force: true })).element;
  }

  async #addPage(type) {
    const [page] = await this.document.createEmbeddedDocuments("JournalEntryPage", [
      { name: typeName(type), type },
    ]);
    await this.render({ pageId: page.id });
    await page.sheet.render({ force: true });
  }

  _replaceHTML(parts, content) {
    for (const control of parts[0].querySelectorAll("button, select")) control.setAttribute("form", "");
    content.replaceChildren(...parts);
  }

  _onChangeForm(config, event) {
    if (event.target.form === this.form) super._onChangeForm(config, event);
  }

  _onClose() {
    super._onClose();
    for (const view of this.#views.values()) void view.close();
    this.#views.clear();
  }
}

DocumentSheetConfig.registerSheet(JournalEntry, "core", JournalEntrySheet);
DocumentSheetConfig.registerSheet(JournalEntryPage, "core", TextPageSheet, { types: ["text"] });
