// Active Effects, whose data and methods differ between the generations. Evidence: `client/documents/active-effect.d.mts`
// in the types of each, and dnd5e's `module/documents/active-effect.mjs`, which extends both.
import { capitalised, CHANGE_TYPES, parsed } from "../../shared/data/data-field.js";
import { AnyField, ArrayField, NumberField, SchemaField, StringField } from "../../shared/data/fields.js";
import { TypeDataModel } from "../../shared/data/model.js";
import { deepClone, getProperty, getType, setProperty } from "../../shared/utils/index.js";
import { session } from "../connection.js";
import { Hooks } from "../hooks.js";
import { refuseKit } from "../strict.js";
import { Document } from "./document.js";
import { fromUuidSync } from "./registry.js";

export const PRIORITIES = {
  custom: 0,
  multiply: 10,
  add: 20,
  subtract: 20,
  downgrade: 30,
  upgrade: 40,
  override: 50,
};

/** What each kind of change makes of a value that no field describes. `undefined` leaves it alone. */
const UNGUIDED = {
  add(current, delta) {
    if (typeof current === "boolean") return current || delta;
    if (Array.isArray(current)) return current.concat(delta);
    return current === null ? delta : current + delta;
  },
  subtract: (current, delta) => (typeof current === "number" ? current - delta : undefined),
  multiply: (current, delta) => ({ boolean: current && delta, number: current * delta })[typeof current],
  override: (_, delta) => delta,
  upgrade(current, delta, type) {
    const isComparable = ["boolean", "number"].includes(typeof current);
    return isComparable && (type === "upgrade" ? delta > current : delta < current) ? delta : undefined;
  },
};

function cast(value, like) {
  const type = getType(like);
  if (type === "Array") return [parsed(value)].flat().map((one) => cast(one, like[0] ?? ""));
  if (type === "number") return Number(value) || 0;
  if (type === "boolean") return Boolean(parsed(value));
  return type === "string" ? String(value) : parsed(value);
}

const typeOf = (change) => change.type ?? CHANGE_TYPES[change.mode] ?? "custom";

const fieldFor = (model, key) =>
  key.startsWith("system.") ? model.system?.schema?.getField(key.slice(7)) : model.schema.getField(key);

function applyToField(model, change, field = fieldFor(model, change.key), options) {
  const value = field.applyChange(getProperty(model, change.key), model, change, options);
  setProperty(model, change.key, value);
  return value;
}

/** `holder` has a method for each kind of change, under a name that begins with `prefix`. */
function applyUnguided(holder, prefix, model, change, changes) {
  const current = getProperty(model, change.key) ?? null;
  const type = typeOf(change) === "downgrade" ? "upgrade" : typeOf(change);
  const apply = holder[prefix + capitalised(type)] ?? holder[`${prefix}Custom`];
  apply.call(holder, model, change, current, cast(change.value, current), changes);
  for (const [key, value] of Object.entries(changes)) setProperty(model, key, value);
}

function addUnguided(holder, prefix) {
  for (const [type, work] of Object.entries(UNGUIDED)) {
    holder[prefix + capitalised(type)] = (_model, change, current, delta, changes) => {
      const value = work(current, delta, typeOf(change));
      if (value !== undefined) changes[change.key] = value;
    };
  }
  holder[`${prefix}Custom`] = (...details) => void Hooks.call("applyActiveEffect", ...details);
}

class Effect extends Document {
  static documentName = "ActiveEffect";

  /** v14 would migrate the form of v13 with a warning, and v13 would drop that of v14. */
  static _checkKitsData(data) {
    const isNew = session.generation >= 14;
    const [own, other] = isNew ? [data.system?.changes, data.changes] : [data.changes, data.system?.changes];
    const fits = ({ mode, type, value }) =>
      isNew ? typeof type === "string" && !mode : Number.isInteger(mode) && typeof value === "string";
    if (other || own?.some((change) => !fits(change)))
      throw new Error(`These are not the changes of an ActiveEffect in Foundry ${session.generation}.`);
  }

  static async fromStatusEffect(statusId, options) {
    const { id, hud: _, ...data } = deepClone(CONFIG.statusEffects.find(({ id }) => id === statusId));
    const named = { ...data, name: game.i18n.localize(data.name), statuses: [id, ...(data.statuses ?? [])] };
    return this.implementation._fromStatusEffect(statusId, named, options);
  }
  static async _fromStatusEffect(_statusId, data, options) {
    return new this(data, options);
  }
  static getInitialDuration() {
    return { duration: { startTime: game.time.worldTime } };
  }

  get isSuppressed() {
    return this.system.isSuppressed ?? false;
  }
  get active() {
    return !this.disabled && !this.isSuppressed;
  }
  get target() {
    return this.parent?.documentName === "Item" && this.transfer ? this.parent.parent : this.parent;
  }
  get modifiesActor() {
    return this.active && this.target?.documentName === "Actor";
  }
  get isTemporary() {
    return this.duration.remaining !== null || this.statuses.size > 0;
  }
  get sourceName() {
    return fromUuidSync(this.origin, { strict: false })?.name ?? "None";
  }

  prepareDerivedData() {
    this.updateDuration();
  }
  /** Nothing runs out here: an effect always has its whole duration left. */
  updateDuration() {
    const key = ["value", "seconds", "rounds", "turns"].find((one) => this.duration[one]);
    const remaining = this.duration[key] ?? null;
    const type = !key ? "none" : key === "seconds" ? key : "turns";
    const label = key ? `${remaining} ${this.duration.units ?? key}` : "None";
    // Only v14 has units (`client/documents/active-effect`).
    if (this.duration.units === "seconds") this.duration.secondsRemaining = remaining;
    return Object.assign(this.duration, { type, remaining, duration: remaining, label });
  }
  _displayScrollingStatus() {}
}

class EffectOfV13 extends Effect {
  static migrateData(source) {
    source.name ??= source.label;
    if (source.icon) source.img ??= source.icon;
    if (source.name === undefined) delete source.name;
    return super.migrateData(source);
  }
  static applyField(model, change, field) {
    return applyToField(model, change, field);
  }

  apply(model, change) {
    const field = fieldFor(model, change.key);
    if (field) return { [change.key]: this.constructor.applyField(model, change, field) };
    const changes = {};
    this._applyLegacy(model, change, changes);
    return changes;
  }
  _applyLegacy(model, change, changes) {
    applyUnguided(this, "_apply", model, change, changes);
  }
}
addUnguided(EffectOfV13.prototype, "_apply");

export class ActiveEffectTypeDataModel extends TypeDataModel {
  static defineSchema() {
    const word = (initial) => new StringField({ required: true, initial });
    const change = { key: word(""), type: word("add"), value: new AnyField(), phase: word("initial") };
    return { changes: new ArrayField(new SchemaField({ ...change, priority: new NumberField() })) };
  }
}

class EffectOfV14 extends Effect {
  static migrateData(source) {
    EffectOfV13.migrateData.call(Effect, source);
    const typed = ({ mode, ...change }) => ({ ...change, type: typeOf({ mode: mode ?? 2, ...change }) });
    if (source.changes?.length) source.system = { ...source.system, changes: source.changes.map(typed) };
    delete source.changes;
    const units = ["seconds", "rounds", "turns"].find((one) => source.duration?.[one]);
    if (units) source.duration = { value: source.duration[units], units };
    return super.migrateData(source);
  }

  static applyChange(model, change, options = {}) {
    const field = fieldFor(model, change.key);
    if (field) return { [change.key]: this.applyChangeField(model, change, { ...options, field }) };
    const changes = {};
    this._applyChangeUnguided(model, change, changes, options);
    return changes;
  }
  static applyChangeField(model, change, { field, ...options } = {}) {
    return applyToField(model, change, field, options);
  }
  static _applyChangeUnguided(model, change, changes) {
    applyUnguided(this, "_applyChange", model, change, changes);
  }
  /** Code written for v13 may still read a change's `mode`. */
  static _shimChanges(changes) {
    for (const change of changes)
      Object.defineProperty(change, "mode", {
        get: () => CHANGE_TYPES.indexOf(change.type),
        configurable: true,
      });
  }

  get changes() {
    refuseKit("ActiveEffect#changes, which v14 deprecates");
    return this.system.changes ?? [];
  }
  prepareBaseData() {
    for (const change of this.changes) change.priority ??= PRIORITIES[change.type] ?? 0;
    EffectOfV14._shimChanges(this.changes);
  }
}
addUnguided(EffectOfV14, "_applyChange");

export class ActiveEffect extends (session.generation < 14 ? EffectOfV13 : EffectOfV14) {}
