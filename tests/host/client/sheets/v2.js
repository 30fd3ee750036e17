// The imitated dnd5e sheet. Evidence: dnd5e's `templates/shared/sidebar-tabs.hbs` and
// `module/applications/api/application-v2-mixin.mjs`.
import { ActorSheetV2 } from "../applications/actor-sheet.js";
import { h, icon } from "../ui/dom.js";
import { capital, itemList, sheetHeader, summary } from "./contents.js";

const TABS = { details: ["gear", summary], inventory: ["suitcase", itemList] };

/** Its parts are replaced one by one, so the links are new at each render while a pane that a module added stays. */
export class BaseActorSheet extends ActorSheetV2 {
  static DEFAULT_OPTIONS = {
    classes: ["actor", "imitation"],
    position: { width: 720, height: 660, left: 200, top: 30 },
    form: { submitOnChange: true },
  };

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
