// A model migrates, cleans and checks its source, and makes its live values from it.
// Evidence: `common/abstract/{data,type-data}.d.mts`.
import { difference, merge, withSpecialKeys } from "../changes.js";
import { deepClone, expandObject, isEmpty, isPlain, mergeObject } from "../utils/objects.js";
import { DataModelValidationError } from "./data-field.js";
import { SchemaField, setField } from "./nested-fields.js";

const schemas = new WeakMap();

/**
 * Embedded documents are changed or added by their ids. One that stays is merged even when the list is replaced
 * (foundryvtt/foundryvtt issue 14373).
 */
function mergeById(sources, changes, keepsOthers) {
  const known = new Map(deepClone(sources).map((one) => [one._id, one]));
  const named = changes.map((change) => merge(known.get(change._id) ?? {}, change));
  return keepsOthers ? [...new Set([...known.values(), ...named])] : named;
}

/** Makes `target` equal to `next`, keeping each object within it that stays, since inner models hold those. */
function become(target, next, keys = Object.keys({ ...target, ...next })) {
  for (const key of keys) {
    const [was, is] = [target[key], next[key]];
    if (!(key in next)) delete target[key];
    else if (isPlain(was) && isPlain(is)) become(was, is);
    else if (Array.isArray(was) && Array.isArray(is)) {
      const byId = new Map(was.map((one) => [one?._id, one]));
      target[key] = is.map((one) => (one?._id && byId.has(one._id) ? become(byId.get(one._id), one) : one));
    } else target[key] = is;
  }
  return target;
}

export class DataModel {
  /** `isClean` is the practice table's own: the model that holds this one has already cleaned and checked it. */
  constructor(data = {}, { parent = null, strict = true, isClean = false, ...options } = {}) {
    // Not enumerable, so that a spread or a search of a model finds no way back up.
    Object.defineProperty(this, "parent", { value: parent });
    Object.defineProperty(this, "_source", {
      value: this._initializeSource(data, { ...options, strict, isClean }),
    });
    this._configure(options);
    if (!isClean) this.validate({ strict, fallback: options.fallback ?? !strict });
    this._initialize({ strict });
  }

  static LOCALIZATION_PREFIXES = [];

  static defineSchema() {
    throw new Error(`The ${this.name} subclass of DataModel must define its Document schema`);
  }
  static get schema() {
    if (!schemas.has(this)) schemas.set(this, new SchemaField(this.defineSchema()));
    return schemas.get(this);
  }
  get schema() {
    return this.constructor.schema;
  }
  get invalid() {
    return false;
  }

  static fromSource(source, { strict = false, ...options } = {}) {
    return new this(source, { strict, ...options });
  }
  static fromJSON(text) {
    return this.fromSource(JSON.parse(text));
  }

  static migrateData(source) {
    this.schema.migrateSource(source, source);
    return source;
  }
  static migrateDataSafe(source) {
    try {
      this.migrateData(source);
    } catch (error) {
      console.warn(`Failed data migration for ${this.name}: ${error.stack}`);
    }
    return source;
  }
  static cleanData(source = {}, options = {}) {
    return this.schema.clean(source, { ...options, source });
  }
  static shimData(data) {
    return data;
  }
  static validateJoint() {}

  _initializeSource(data, { isClean } = {}) {
    const Model = this.constructor;
    const source = data instanceof DataModel ? data.toObject() : data;
    if (!isPlain(source))
      throw new Error(`${Model.name} was incorrectly constructed with a ${typeof source}.`);
    return Model.shimData(isClean ? source : Model.cleanData(Model.migrateDataSafe(source)));
  }
  _configure() {}

  static *_initializationOrder() {
    yield* this.schema.entries();
  }

  /** Live values are copies, so changing one changes nothing that is stored. */
  _initialize(options = {}) {
    const inner = { strict: options.strict ?? false, isClean: true };
    for (const [name, field] of this.constructor._initializationOrder()) {
      const value = field.initialize(this._source[name], this, inner);
      // A system's model may have a getter and a setter in place of a field.
      if (typeof value === "function" || !Reflect.set(this, name, value)) setField(this, name, value);
    }
  }
  reset() {
    this._initialize();
  }

  validate({ changes, fallback = false, strict = true } = {}) {
    const source = changes ?? this._source;
    const failure = this.schema.validate(source, { fallback, source, partial: changes !== undefined });
    if (!failure) return true;
    const error = new DataModelValidationError(
      `${this.constructor.name} validation errors: ${failure.message}`,
    );
    if (strict || this.documentName) throw error;
    console.warn(error.message);
    return false;
  }

  /** The fields that `changes` touch, as they would be afterwards: migrated, cleaned and checked. */
  _withChanges(changes, { recursive = true, fallback = false } = {}) {
    const given = withSpecialKeys(expandObject(changes));
    const touched = Object.keys(given).map((key) => key.replace(/^(-=|==)/, ""));
    const keys = touched.filter((key) => this.schema.has(key));
    const next = Object.fromEntries(
      keys.map((key) => [key, recursive ? deepClone(this._source[key]) : undefined]),
    );
    for (const [key, value] of Object.entries(given)) {
      if (this.schema.get(key)?.constructor.hierarchical)
        next[key] = mergeById(this._source[key], value, recursive);
      else merge(next, { [key]: value });
    }
    const source = { ...this._source, ...next };
    for (const key of keys) {
      const field = this.schema.get(key);
      source[key] = field.clean(next[key], { source });
      const failure = field.validate(source[key], { source, fallback });
      if (failure)
        throw new DataModelValidationError(
          `${this.constructor.name} validation errors: ${key}: ${failure.message}`,
        );
    }
    return Object.fromEntries(keys.map((key) => [key, source[key]]));
  }

  /** Returns what differed. */
  updateSource(changes = {}, options = {}) {
    const next = this._withChanges(changes, options);
    const keys = Object.keys(next);
    const changed = deepClone(
      difference(Object.fromEntries(keys.map((key) => [key, this._source[key]])), next),
    );
    if (!options.dryRun && !isEmpty(changed)) this._commit(next);
    return changed;
  }
  _commit(next, options) {
    become(this._source, next, Object.keys(next));
    this._initialize(options);
  }

  /** Unlike an update, this replaces a list of embedded documents whole. */
  clone(changes = {}, context = {}) {
    const source = mergeObject(this.toObject(), withSpecialKeys(expandObject(changes)), {
      performDeletions: true,
    });
    return new this.constructor(source, { parent: this.parent, ...context });
  }

  toObject(source = true) {
    return source ? deepClone(this._source) : this.schema.toObject(this);
  }
  toJSON() {
    return this.toObject();
  }
}

export class TypeDataModel extends DataModel {
  static get schema() {
    return Object.assign(super.schema, { name: "system" });
  }

  /** The module or game system that declared this type. */
  get modelProvider() {
    const { game } = globalThis;
    const [module, type] = this.parent?._source.type?.split(".") ?? [];
    return type ? (game.modules.get(module) ?? null) : game.system;
  }

  prepareBaseData() {}
  prepareDerivedData() {}
  async toEmbed() {
    return null;
  }
  async _preCreate() {}
  _onCreate() {}
  async _preUpdate() {}
  _onUpdate() {}
  async _preDelete() {}
  _onDelete() {}
}
