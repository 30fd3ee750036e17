// Fields that only documents have. On the server there is no game system's code, so `system` is kept as it comes.
// Evidence: `common/data/fields.d.mts`.
import { deepClone, isPlain, mergeObject, randomID } from "../utils/index.js";
import { DataField, withDefaults } from "./data-field.js";
import { ObjectField, StringField } from "./simple-fields.js";

export class DocumentFlagsField extends ObjectField {}
export class DocumentOwnershipField extends withDefaults(ObjectField, { initial: { default: 0 } }) {}

export class DocumentTypeField extends withDefaults(StringField, { required: true, blank: false }) {
  constructor({ documentName }, options, context) {
    super(options, context);
    this.documentName = documentName;
  }
  _validateType(value) {
    if (globalThis.game?.documentTypes[this.documentName]?.includes(value) === false)
      throw new Error(`"${value}" is not a valid type for the ${this.documentName} Document class`);
  }
}

/** `system`: the data model that is registered for the document's type, or else the defaults in `template.json`. */
export class TypeDataField extends ObjectField {
  static recursive = true;

  constructor({ documentName }, options, context) {
    super(options, context);
    this.documentName = documentName;
  }
  getModelForType(type) {
    return globalThis.CONFIG?.[this.documentName].dataModels[type] ?? null;
  }
  getInitialValue(data) {
    return this._cleanType({}, { source: data });
  }
  _cleanType(value, { source, partial }) {
    const Model = this.getModelForType(source?.type);
    if (Model) return Model.cleanData(value, { partial });
    const template = globalThis.game?.model[this.documentName]?.[source?.type];
    return template && !partial ? mergeObject(deepClone(template), value) : value;
  }
  _validateType(value, options) {
    super._validateType(value);
    const Model = this.getModelForType(options.source?.type);
    const failure = Model?.schema.validate(value, { ...options, source: value });
    if (!failure) Model?.validateJoint(value);
    return failure;
  }
  migrateSource(source, data) {
    this.getModelForType(source.type)?.migrateDataSafe(data);
  }
  initialize(value, model, options) {
    const Model = this.getModelForType(model._source.type);
    return Model ? new Model(value, { ...options, parent: model }) : deepClone(value);
  }
  toObject(value) {
    return value.toObject?.(false) ?? deepClone(value);
  }
}

/** Each embedded document migrates, cleans and checks its own source when it is built. */
export class EmbeddedCollectionField extends withDefaults(DataField, { required: true, initial: [] }) {
  static hierarchical = true;

  constructor({ documentName }, options, context) {
    super(options, context);
    this.documentName = documentName;
  }
  _cast(value) {
    return Array.isArray(value) ? value : [...value];
  }
  _cleanType(sources) {
    sources.forEach((one, i) => {
      if (!isPlain(one)) sources[i] = one.toObject();
      sources[i]._id ||= randomID();
    });
    return sources;
  }
  initialize(sources, model, options) {
    return model.collections[this.name].initialize(sources, options);
  }
  toObject(collection) {
    return collection.map((document) => document.toObject(false));
  }
}
