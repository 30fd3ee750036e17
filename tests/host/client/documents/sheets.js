// Evidence: `client/applications/apps/document-sheet-config.d.mts`.
import { DocumentSheetV2 } from "../applications/document-sheet.js";
import { DocumentSheet } from "../applications/v1/sheets.js";

let registered = [];
const sheets = new WeakMap();

export class DocumentSheetConfig {
  /** Without `types` a sheet takes every type, as in Foundry. */
  static registerSheet({ documentName }, _scope, Sheet, { types, makeDefault } = {}) {
    registered[makeDefault ? "unshift" : "push"]({ documentName, Sheet, types, except: [] });
  }

  static unregisterSheet({ documentName }, _scope, Sheet, { types } = {}) {
    const found = registered.filter((entry) => entry.documentName === documentName && entry.Sheet === Sheet);
    if (types) for (const { except } of found) except.push(...types);
    else registered = registered.filter((entry) => !found.includes(entry));
  }
}

const isV1 = (Sheet) => Sheet.prototype instanceof DocumentSheet;

/** A system's sheet that is built on a class which is only inert here is passed over. */
export function sheetClassFor({ documentName, _source: { type } }) {
  const entry = registered.find(
    ({ Sheet, types, except, ...entry }) =>
      entry.documentName === documentName &&
      (types?.includes(type) ?? true) &&
      !except.includes(type) &&
      (isV1(Sheet) || Sheet.prototype instanceof DocumentSheetV2),
  );
  if (!entry) throw new Error(`No sheet is registered for this ${documentName}.`);
  return entry.Sheet;
}

export function sheetFor(document) {
  if (!sheets.has(document)) {
    const Sheet = sheetClassFor(document);
    sheets.set(
      document,
      isV1(Sheet) ? new Sheet(document, { editable: document.isOwner }) : new Sheet({ document }),
    );
  }
  return sheets.get(document);
}
