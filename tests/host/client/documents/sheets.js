// Evidence: `client/applications/apps/document-sheet-config.d.mts`.

const registered = [];
const sheets = new WeakMap();

export const DocumentSheetConfig = {
  /** Without `types` a sheet takes every type, as in Foundry. */
  registerSheet({ documentName }, _scope, Sheet, { types, makeDefault } = {}) {
    registered[makeDefault ? "unshift" : "push"]({ documentName, Sheet, types });
  },
};

export function sheetClassFor({ documentName, _source }) {
  const entry = registered.find(
    (sheet) => sheet.documentName === documentName && (sheet.types?.includes(_source.type) ?? true),
  );
  if (!entry) throw new Error(`No sheet is registered for this ${documentName}.`);
  return entry.Sheet;
}

export function sheetFor(document) {
  if (!sheets.has(document)) sheets.set(document, new (sheetClassFor(document))({ document }));
  return sheets.get(document);
}
