// Fields that hold other fields. Each cleans its value in place. Evidence: `common/data/fields.d.mts`.
import { isPlain } from "../utils/objects.js";
import { DataField, parsed, withDefaults } from "./data-field.js";
import { ObjectField, StringField } from "./simple-fields.js";

/** v14 takes a path's steps from its end (dnd5e, `module/data/fields/mapping-field.mjs`). */
const isReversed = () => globalThis.game?.release.generation >= 14;
const nextStep = (path) => (isReversed() ? path.pop() : path.shift());

/** One error for all the keys of `data` that do not fit their fields. */
function validateEach(data, fields, options) {
  const problems = [];
  for (const [key, field] of fields) {
    if (options.partial && !(key in data)) continue;
    const failure = field.validate(data[key], options);
    if (!failure) continue;
    const initial = options.fallback ? field.getInitialValue(options.source) : undefined;
    if (options.fallback && !field.validate(initial)) data[key] = initial;
    else problems.push(`${key}: ${failure.message}`);
  }
  return problems.length ? new Error(problems.join("; ")) : undefined;
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** A field that initialises to a function gives a getter. */
export function setField(holder, key, value) {
  const shown = typeof value === "function" ? { get: value, set() {} } : { value, writable: true };
  Object.defineProperty(holder, key, { ...shown, configurable: true, enumerable: true });
}

export class SchemaField extends withDefaults(DataField, { required: true }) {
  static recursive = true;

  constructor(fields, options, context) {
    super(options, context);
    this.fields = {};
    this.extendFields(fields);
  }
  extendFields(fields) {
    for (const [name, field] of Object.entries(fields)) {
      if (!(field instanceof DataField)) throw new Error(`The "${name}" field is not a DataField.`);
      this.fields[name] = Object.assign(field, { name, parent: this });
    }
  }

  *[Symbol.iterator]() {
    yield* this.values();
  }
  keys() {
    return Object.keys(this.fields);
  }
  values() {
    return Object.values(this.fields);
  }
  entries() {
    return Object.entries(this.fields);
  }
  has(name) {
    return Object.hasOwn(this.fields, name);
  }
  get(name) {
    return this.has(name) ? this.fields[name] : undefined;
  }
  getField(path) {
    const steps = typeof path === "string" ? path.split(".") : [...path];
    return this._getField(isReversed() ? steps.reverse() : steps);
  }
  _getField(path) {
    return path.length ? this.get(nextStep(path))?._getField(path) : this;
  }

  getInitialValue(data) {
    const initial = super.getInitialValue(data);
    if (initial === undefined && this.required) return this._cleanType({}, {});
    return isPlain(initial) ? this._cleanType(initial, {}) : initial;
  }
  _cast(value) {
    if (typeof value.toObject === "function") return value.toObject();
    return isPlain(value) ? value : {};
  }
  /** Keys that the schema lacks are dropped. */
  _cleanType(data, options = {}) {
    const inner = options.source ? options : { ...options, source: data };
    for (const key in this.fields)
      if (!options.partial || key in data) data[key] = this.fields[key].clean(data[key], inner);
    for (const key of Object.keys(data)) if (!this.has(key)) delete data[key];
    return data;
  }
  _validateType(data, options = {}) {
    if (!isPlain(data)) throw new Error("must be an object");
    return validateEach(data, this.entries(), options);
  }
  migrateSource(source, data) {
    if (!isPlain(data)) return;
    for (const key in this.fields) if (data[key]) this.fields[key].migrateSource?.(source, data[key]);
  }

  initialize(value, model, options) {
    if (!value) return value;
    const live = {};
    for (const key in this.fields) {
      const inner = this.fields[key].initialize(value[key], model, options);
      if (typeof inner === "function") setField(live, key, inner);
      else live[key] = inner;
    }
    return live;
  }
  toObject(value) {
    return value && mapValues(this.fields, (field, key) => field.toObject(value[key]));
  }
  apply(work, data = {}, options = {}) {
    super.apply(work, data, options);
    return mapValues(this.fields, (field, key) => field.apply(work, data?.[key], options));
  }
  _castChangeDelta(delta) {
    return this._cast(parsed(delta));
  }
}

export class EmbeddedDataField extends SchemaField {
  constructor(model, options, context) {
    super(model.defineSchema(), options, context);
    this.model = model;
  }
  _cleanType(data, options) {
    return super._cleanType(data, { ...options, source: data });
  }
  migrateSource(_source, data) {
    if (isPlain(data)) this.model.migrateDataSafe(data);
  }
  initialize(value, model, options) {
    return value && new this.model(value, { ...options, parent: model });
  }
  toObject(value) {
    return value && value.toObject(false);
  }
  _castChangeDelta(delta) {
    return delta instanceof this.model ? delta : this.initialize(super._castChangeDelta(delta));
  }
}

export class ArrayField extends withDefaults(DataField, {
  required: true,
  empty: true,
  min: 0,
  max: Infinity,
}) {
  static recursive = true;

  constructor(element, options, context) {
    super(options, context);
    this.element = Object.assign(element, { parent: this });
  }
  getInitialValue(data) {
    const initial = super.getInitialValue(data);
    return initial === undefined && this.required ? [] : initial;
  }
  /** A form sends an array as an object with numbers for keys. */
  _cast(value) {
    if (Array.isArray(value)) return value;
    if (value instanceof Set) return [...value];
    if (!isPlain(value)) return [value];
    const indexed = Object.entries(value).filter(([key]) => /^\d+$/.test(key));
    return Object.assign([], Object.fromEntries(indexed));
  }
  _cleanType(value, options) {
    return Array.from(value, (one) => this.element.clean(one, { ...options, partial: false }));
  }
  _validateType(value, options = {}) {
    if (!Array.isArray(value)) throw new Error("must be an Array");
    const fields = value.map((_, i) => [i, this.element]);
    return validateEach(value, fields, { ...options, partial: false });
  }
  migrateSource(source, data) {
    if (Array.isArray(data)) for (const one of data) if (one) this.element.migrateSource?.(source, one);
  }
  initialize(value, model, options) {
    return value && value.map((one) => this.element.initialize(one, model, options));
  }
  toObject(value) {
    return value && Array.from(value, (one) => this.element.toObject(one));
  }
  _getField(path) {
    if (path.length === 0) return this;
    if (/^(element|\d+)$/.test(path.at(isReversed() ? -1 : 0))) nextStep(path);
    return this.element._getField(path);
  }
  apply(work, value = [], options = {}) {
    super.apply(work, value, options);
    const elements = options.initializeArrays && !value?.length ? [undefined] : [...(value ?? [])];
    return elements.map((one) => this.element.apply(work, one, options));
  }
  _castChangeDelta(delta) {
    const given = parsed(delta);
    return (Array.isArray(given) ? given : [given]).map((one) => this.element._castChangeDelta(one));
  }
  _applyChangeAdd(value, delta) {
    return [...(value ?? []), ...delta];
  }
}

export class SetField extends ArrayField {
  _cleanType(value, options) {
    return [...new Set(super._cleanType(value, options))];
  }
  /** When a stored document is loaded, what does not fit is left out. */
  _validateType(value, options = {}) {
    if (options.fallback && Array.isArray(value))
      value.splice(0, Infinity, ...value.filter((one) => !this.element.validate(one, options)));
    return super._validateType(value, options);
  }
  initialize(value, model, options) {
    return value && new Set(super.initialize(value, model, options));
  }
  _castChangeDelta(delta) {
    return new Set(super._castChangeDelta(delta));
  }
  _applyChangeAdd(value, delta) {
    return new Set(super._applyChangeAdd(value, delta));
  }
  _applyChangeSubtract(value, delta) {
    return new Set([...value].filter((one) => !delta.has(one)));
  }
}

export class TypedObjectField extends withDefaults(ObjectField, { validateKey: undefined }) {
  static recursive = true;

  constructor(element, options, context) {
    super(options, context);
    this.element = Object.assign(element, { parent: this });
  }
  _cleanType(data, options) {
    for (const key of Object.keys(data)) {
      if (this.validateKey?.(key) === false) delete data[key];
      else data[key] = this.element.clean(data[key], options);
    }
    return data;
  }
  _validateType(data, options = {}) {
    super._validateType(data);
    const fields = Object.keys(data).map((key) => [key, this.element]);
    return validateEach(data, fields, options);
  }
  migrateSource(source, data) {
    if (isPlain(data))
      for (const one of Object.values(data)) if (one) this.element.migrateSource?.(source, one);
  }
  initialize(value, model, options) {
    return value && mapValues(value, (one) => this.element.initialize(one, model, options));
  }
  toObject(value) {
    if (!isPlain(value)) return value?.toObject?.(false) ?? value;
    return mapValues(value, (one) => this.element.toObject(one));
  }
  _getField(path) {
    if (path.length === 0) return this;
    nextStep(path);
    return this.element._getField(path);
  }
}

/** One of several schemas, chosen by the value's `type`. */
export class TypedSchemaField extends withDefaults(DataField, { required: true }) {
  static recursive = true;

  constructor(types, options, context) {
    super(options, context);
    this.types = mapValues(types, (given, type) => {
      if (typeof given === "function") return new EmbeddedDataField(given);
      if (given instanceof DataField) return given;
      return new SchemaField({ type: new StringField({ required: true, initial: type }), ...given });
    });
  }
  _cleanType(value, options) {
    return this.types[value.type]?.clean(value, options) ?? value;
  }
  _validateType(value, options) {
    return value.type in this.types && this.types[value.type].validate(value, options);
  }
  initialize(value, model, options) {
    return this.types[value?.type]?.initialize(value, model, options) ?? value;
  }
  toObject(value) {
    return this.types[value?.type]?.toObject(value) ?? value;
  }
}
