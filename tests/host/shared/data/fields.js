// `foundry.data.fields`.
export { DataField } from "./data-field.js";
export * from "./document-fields.js";
export * from "./nested-fields.js";
export * from "./simple-fields.js";
