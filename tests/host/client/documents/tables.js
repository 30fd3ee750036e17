// Roll tables, and a plain sheet on which to reword their results. Evidence: `client/documents/{roll-table,
// table-result}.d.mts` in foundry-vtt-types. Since v13 a result has a `name` and a `description`, and no `text`.
import { DocumentSheetV2 } from "../applications/document-sheet.js";
import { h } from "../ui/dom.js";
import { Document } from "./document.js";
import { DocumentSheetConfig } from "./sheets.js";

export class TableResult extends Document {
  static documentName = "TableResult";

  /** A pack from before v13 has a result's words in `text`. */
  static migrateData(source) {
    if (source.text) source.description ??= source.text;
    return super.migrateData(source);
  }
}

export class RollTable extends Document {
  static documentName = "RollTable";

  getResultsForRoll(value) {
    return this.results.filter(({ drawn, range }) => !drawn && value >= range[0] && value <= range[1]);
  }
}

class RollTableSheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { tag: "div", position: { width: 420 } };

  async _renderHTML() {
    const field = (result, key) =>
      h("input", {
        type: "text",
        value: result[key],
        "aria-label": `${key} for ${result.range.join(" to ")}`,
        onchange: ({ target }) => result.update({ [key]: target.value }),
      });
    return this.document.results.map((result) =>
      h("p", {}, result.range.join("–"), field(result, "name"), field(result, "description")),
    );
  }
  _replaceHTML(rows, content) {
    content.replaceChildren(...rows);
  }
}

DocumentSheetConfig.registerSheet(RollTable, "core", RollTableSheet);
