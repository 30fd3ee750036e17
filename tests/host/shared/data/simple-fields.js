// Fields that hold one value. Evidence: `common/data/fields.d.mts`.
import { Color } from "../utils/color.js";
import { deepClone, isPlain } from "../utils/objects.js";
import { DataField, parsed, withDefaults } from "./data-field.js";

export const isValidId = (id) => /^[A-Za-z0-9]{16}$/.test(id);

function requireChoice({ choices }, value) {
  const offered = typeof choices === "function" ? choices() : choices;
  if (offered && !(Array.isArray(offered) ? offered.includes(value) : String(value) in offered))
    throw new Error(`${value} is not a valid choice`);
}

export class AnyField extends DataField {}

export class BooleanField extends withDefaults(DataField, { required: true, initial: false }) {
  _cast(value) {
    return typeof value === "string" ? value === "true" : typeof value !== "object" && Boolean(value);
  }
  _validateType(value) {
    if (typeof value !== "boolean") throw new Error("must be a boolean");
  }
  _applyChangeAdd(value, delta) {
    return value || delta;
  }
  _applyChangeMultiply(value, delta) {
    return value && delta;
  }
  _applyChangeUpgrade(value, delta) {
    return value || delta;
  }
  _applyChangeDowngrade(value, delta) {
    return value && delta;
  }
}

const NUMBER = { min: undefined, max: undefined, step: undefined, choices: undefined };

export class NumberField extends withDefaults(DataField, {
  ...NUMBER,
  nullable: true,
  integer: false,
  positive: false,
}) {
  constructor(options = {}, context) {
    super(options, context);
    if (this.choices) this.nullable = options.nullable ?? false;
  }
  _cast(value) {
    return this.nullable && value === "" ? null : Number(value);
  }
  _cleanType(value) {
    if (typeof value !== "number") return value;
    const rounded = this.integer ? Math.round(value) : value;
    const stepped = this.step ? Number((Math.round(rounded / this.step) * this.step).toFixed(8)) : rounded;
    return Math.min(Math.max(stepped, this.min ?? -Infinity), this.max ?? Infinity);
  }
  _validateType(value) {
    if (!Number.isFinite(value)) throw new Error("must be a finite number");
    if (this.positive && value <= 0) throw new Error("must be a positive number");
    if (this.integer && !Number.isInteger(value)) throw new Error("must be an integer");
    requireChoice(this, value);
  }
  /** In v14 a change's value may be a formula. */
  _castChangeDelta(delta, replacementData) {
    const { game, Roll } = globalThis;
    if (game.release.generation < 14 || !Number.isNaN(Number(delta))) return this._cast(delta);
    return Roll.validate(delta)
      ? new Roll(delta, replacementData).evaluateSync({ strict: false }).total
      : NaN;
  }
  _applyChangeSubtract(value, delta) {
    return value - delta;
  }
  _applyChangeMultiply(value, delta) {
    return value * delta;
  }
  _applyChangeUpgrade(value, delta) {
    return delta > value ? delta : value;
  }
  _applyChangeDowngrade(value, delta) {
    return delta < value ? delta : value;
  }
}

const FIXED = { required: true, nullable: false, initial: 0 };
export class AngleField extends withDefaults(NumberField, { ...FIXED, min: 0, max: 360, normalize: true }) {}
export class AlphaField extends withDefaults(NumberField, { ...FIXED, initial: 1, min: 0, max: 1 }) {}
export class IntegerSortField extends withDefaults(NumberField, { ...FIXED, integer: true }) {}

export class StringField extends withDefaults(DataField, {
  blank: true,
  trim: true,
  choices: undefined,
  textSearch: false,
}) {
  constructor(options = {}, context) {
    super(options, context);
    if (this.choices)
      Object.assign(this, { nullable: options.nullable ?? false, blank: options.blank ?? false });
  }
  getInitialValue(data) {
    const initial = super.getInitialValue(data);
    return initial === undefined && this.required && this.blank ? "" : initial;
  }
  clean(value, options) {
    const trimmed = typeof value === "string" && this.trim ? value.trim() : value;
    return super.clean(trimmed === "" && !this.blank ? (this.nullable ? null : undefined) : trimmed, options);
  }
  _cast(value) {
    return String(value);
  }
  _validateSpecial(value) {
    if (value === "" && !this.blank) throw new Error("may not be a blank string");
    return value === "" || super._validateSpecial(value);
  }
  _validateType(value) {
    if (typeof value !== "string") throw new Error("must be a string");
    requireChoice(this, value);
  }
}

const OR_NULL = { nullable: true, blank: false, initial: null };
export class HTMLField extends withDefaults(StringField, { required: true }) {}
export class JavaScriptField extends withDefaults(StringField, { required: true, async: false }) {}
export class FilePathField extends withDefaults(StringField, {
  ...OR_NULL,
  categories: [],
  wildcard: false,
}) {}
export class DocumentUUIDField extends withDefaults(StringField, {
  ...OR_NULL,
  required: true,
  type: undefined,
}) {}

export class ColorField extends withDefaults(StringField, OR_NULL) {
  _cast(value) {
    return typeof value === "string" ? value : Color.from(value).css;
  }
  initialize(value) {
    return value && Color.from(value);
  }
}

export class JSONField extends withDefaults(StringField, { blank: false, trim: false }) {
  _cast(value) {
    return typeof value === "string" ? value : JSON.stringify(value);
  }
  initialize(value) {
    return parsed(value);
  }
  toObject(value) {
    return JSON.stringify(value);
  }
}

export class DocumentIdField extends withDefaults(StringField, {
  ...OR_NULL,
  required: true,
  readonly: true,
}) {
  _cast(value) {
    return value._id ?? String(value);
  }
  _validateType(value) {
    if (!isValidId(value)) throw new Error("must be a valid 16-character alphanumeric ID");
  }
}

/** It holds an id, and gives the world's document. */
export class ForeignDocumentField extends withDefaults(DocumentIdField, { readonly: false, idOnly: false }) {
  constructor(model, options, context) {
    super(options, context);
    this.model = model;
  }
  initialize(value, model) {
    if (this.idOnly) return value;
    return () =>
      model.pack ? null : (globalThis.game.collections.get(this.model.documentName)?.get(value) ?? null);
  }
  toObject(value) {
    return value?._id ?? value;
  }
}

export class ObjectField extends withDefaults(DataField, { required: true }) {
  getInitialValue(data) {
    const initial = super.getInitialValue(data);
    return initial === undefined && this.required ? {} : initial;
  }
  _cast(value) {
    if (typeof value.toObject === "function") return value.toObject();
    return isPlain(value) ? value : {};
  }
  _validateType(value) {
    if (!isPlain(value)) throw new Error("must be an object");
  }
  initialize(value) {
    return deepClone(value);
  }
  toObject(value) {
    return deepClone(value);
  }
}
