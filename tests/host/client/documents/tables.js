// Roll tables, and a plain sheet on which to reword their results. Evidence: `client/documents/{roll-table,
// table-result}.d.mts` in foundry-vtt-types. Since v13 a result has a `name` and a `description`, and no `text`.
import { DocumentSheetV2 } from "../applications/document-sheet.js";
import { h } from "../ui/dom.js";
import { classes, StrictDocument } from "./document.js";
import { DocumentSheetConfig, sheetFor } from "./sheets.js";

export class TableResult extends StrictDocument {
  static documentName = "TableResult";
}

export class RollTable extends StrictDocument {
  static documentName = "RollTable";

  static beforeCreate(data) {
    if (data.results?.some(({ range }) => range?.length !== 2 || range[0] > range[1]))
      throw new Error("TableResult validation errors: range must be a length-2 array of ascending integers");
    return data;
  }

  get sheet() {
    return sheetFor(this);
  }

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

Object.assign(classes, { RollTable, TableResult });
DocumentSheetConfig.registerSheet(RollTable, "core", RollTableSheet);
