// An item's sheet shows only its name here. Evidence: `client/applications/sheets/item-sheet.d.mts`.
import { DocumentSheetV2 } from "../applications/document-sheet.js";
import { Item } from "../documents/kinds.js";
import { DocumentSheetConfig } from "../documents/sheets.js";
import { h } from "../ui/dom.js";

class ItemSheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { tag: "div", classes: ["item-sheet"], position: { width: 320 } };

  async _renderHTML() {
    return h("h1", {}, this.document.name);
  }
  _replaceHTML(heading, content) {
    content.replaceChildren(heading);
  }
}

DocumentSheetConfig.registerSheet(Item, "core", ItemSheet);
