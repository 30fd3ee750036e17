// ApplicationV2 actor sheets. Evidence: `client/applications/api/application.d.mts` (`changeTab`, `tabGroups`, header
// controls), and dnd5e's `templates/shared/sidebar-tabs.hbs` and `module/applications/api/application-v2-mixin.mjs`.
import { DocumentSheetV2 } from "../applications/document-sheet.js";
import { Hooks } from "../hooks.js";
import { h, icon } from "../ui/dom.js";
import { capital, itemList, sheetHeader, summary } from "./contents.js";

class ActorSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = {
    classes: ["actor"],
    position: { width: 720, height: 660, left: 200, top: 30 },
    actions: {
      tab(_, { dataset }) {
        this.changeTab(dataset.tab, dataset.group);
      },
    },
  };
  tabGroups = {};

  get actor() {
    return this.document;
  }

  changeTab(tab, group, { force = false } = {}) {
    if (this.tabGroups[group] === tab && !force) return;
    const content = this.element.querySelector(".window-content");
    if (!content.querySelector(`.tabs [data-group="${group}"][data-tab="${tab}"]`))
      throw new Error(`No matching tab element found for group "${group}" and tab "${tab}"`);
    for (const element of content.querySelectorAll(
      `.tabs [data-group="${group}"], .tab[data-group="${group}"]`,
    ))
      element.classList.toggle("active", element.dataset.tab === tab);
    this.tabGroups[group] = tab;
  }

  /** The header's controls are in a menu. Only their `action` is called, as `onClick` is not typed in v13. */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    const controls = [];
    for (const { name } of this.constructor.inheritanceChain())
      Hooks.callAll(`getHeaderControls${name}`, this, controls);
    const entry = ({ action, icon: classes, label }) =>
      h(
        "li",
        {},
        h(
          "button",
          { type: "button", "data-action": action },
          h("i", { class: classes, "aria-hidden": "true" }),
          label,
        ),
      );
    const menu = h(
      "menu",
      { class: "controls-dropdown", hidden: "", onclick: () => (menu.hidden = true) },
      controls.map(entry),
    );
    const toggle = h(
      "button",
      {
        type: "button",
        class: "header-control",
        "aria-label": "Toggle Controls",
        onclick: () => (menu.hidden = !menu.hidden),
      },
      icon("ellipsis-vertical"),
    );
    this.element.querySelector(".window-title").after(toggle);
    this.element.querySelector(".window-header").after(menu);
  }
}

const TABS = { details: ["gear", summary], inventory: ["suitcase", itemList] };

/** Its parts are replaced one by one, so the links are new at each render while a pane that a module added stays. */
export class BaseActorSheet extends ActorSheetV2 {
  tabGroups = { primary: "details" };

  async _renderHTML() {
    const tab = (id, classes) => ({
      class: `${classes}${this.tabGroups.primary === id ? " active" : ""}`,
      "data-group": "primary",
      "data-tab": id,
    });
    const links = Object.entries(TABS).map(([id, [glyph]]) =>
      h("a", { ...tab(id, "item control"), "data-action": "tab", "aria-label": capital(id) }, icon(glyph)),
    );
    const panes = Object.entries(TABS).map(([id, [, fill]]) => [
      id,
      h("section", tab(id, "tab"), fill(this.actor)),
    ]);
    const nav = h("nav", { class: "tabs", "data-group": "primary" }, links);
    return { header: sheetHeader(this.actor), tabs: nav, ...Object.fromEntries(panes) };
  }

  _replaceHTML(parts, content, { isFirstRender }) {
    const body = h("div", { class: "tab-body", "data-container-id": "tabs" });
    for (const [id, part] of Object.entries(parts)) {
      part.dataset.applicationPart = id;
      if (isFirstRender) (id in TABS ? body : content).append(part);
      else content.querySelector(`[data-application-part="${id}"]`).replaceWith(part);
    }
    if (isFirstRender) content.append(h("div", { class: "sheet-body" }, body));
  }
}
