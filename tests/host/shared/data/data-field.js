// What every field of a data model does. Evidence: `DataField` in `common/data/fields.d.mts`.
import { deepClone } from "../utils/objects.js";

/** A change's `type` in v14, at the index of its `mode` in v13. */
export const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

export class DataModelValidationError extends Error {}

export class DataField {
  constructor(options = {}, { name, parent } = {}) {
    Object.assign(this, { name, parent, options });
    for (const [key, fallback] of Object.entries(this.constructor._defaults))
      this[key] = key in options ? options[key] : fallback;
  }

  static hierarchical = false;
  static recursive = false;

  static get _defaults() {
    return {
      required: false,
      nullable: false,
      initial: undefined,
      readonly: false,
      gmOnly: false,
      label: "",
      hint: "",
      validationError: "is not a valid value",
    };
  }

  get fieldPath() {
    return [this.parent?.fieldPath, this.name].filter(Boolean).join(".");
  }

  apply(work, value, options = {}) {
    return (typeof work === "string" ? this[work] : work).call(this, value, options);
  }

  getInitialValue(data) {
    if (typeof this.initial === "function") return this.initial(data);
    if (this.initial !== undefined) return deepClone(this.initial);
    return this.required && this.nullable ? null : undefined;
  }

  clean(value, options = {}) {
    if (value === null && this.nullable) return null;
    if (value === null || value === undefined) return this.getInitialValue(options.source);
    return this._cleanType(this._cast(value), options);
  }
  _cast(value) {
    return value;
  }
  _cleanType(value) {
    return value;
  }

  /** Returns an error for a value that does not fit. With `fallback`, a field within it takes its initial value. */
  validate(value, options = {}) {
    try {
      if (this._validateSpecial(value)) return undefined;
      const results = [this._validateType(value, options), this.options.validate?.call(this, value, options)];
      if (results.includes(false)) throw new Error(this.validationError);
      return results.find((result) => result instanceof Error);
    } catch (error) {
      return error;
    }
  }
  _validateSpecial(value) {
    if (value === null && !this.nullable) throw new Error("may not be null");
    if (value === undefined && this.required) throw new Error("may not be undefined");
    return value === null || value === undefined;
  }
  _validateType() {}

  initialize(value) {
    return value;
  }
  toObject(value) {
    return value;
  }
  _getField(path) {
    return path.length ? undefined : this;
  }

  applyChange(value, model, change, { replacementData = {} } = {}) {
    const type = change.type ?? CHANGE_TYPES[change.mode] ?? "custom";
    const apply = this[`_applyChange${capitalised(type)}`] ?? this._applyChangeCustom;
    return apply.call(this, value, this._castChangeDelta(change.value, replacementData), model, change);
  }
  _castChangeDelta(delta) {
    return this._cast(delta);
  }
  _applyChangeAdd(value, delta) {
    return value === null || value === undefined ? delta : value + delta;
  }
  _applyChangeSubtract(value) {
    return value;
  }
  _applyChangeMultiply(value) {
    return value;
  }
  _applyChangeOverride(_value, delta) {
    return delta;
  }
  _applyChangeUpgrade(value) {
    return value;
  }
  _applyChangeDowngrade(value) {
    return value;
  }
  _applyChangeCustom(value, delta, model, change) {
    globalThis.Hooks.call("applyActiveEffect", model, change, value, delta, {});
    return globalThis.foundry.utils.getProperty(model, change.key);
  }
}

/** A kind of field that differs from another only by its defaults. */
export const withDefaults = (Field, defaults) =>
  class extends Field {
    static get _defaults() {
      return { ...super._defaults, ...defaults };
    }
  };

export function parsed(text) {
  try {
    return typeof text === "string" ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}
