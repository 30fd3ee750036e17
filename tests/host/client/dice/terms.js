// The terms of a formula, other than dice. Evidence: `client/dice/terms/*.d.mts`.
import { deepClone } from "../../shared/utils/index.js";

export class RollTerm {
  constructor({ options = {} } = {}) {
    this.options = options;
    this._evaluated = false;
  }

  static FLAVOR_REGEXP_STRING = "(?:\\[([^\\]]+)\\])";
  static FLAVOR_REGEXP = new RegExp(RollTerm.FLAVOR_REGEXP_STRING, "g");
  static SERIALIZE_ATTRIBUTES = [];

  get flavor() {
    return this.options.flavor ?? "";
  }
  get formula() {
    return this.expression + (this.flavor && `[${this.flavor}]`);
  }
  get isDeterministic() {
    return true;
  }
  get dice() {
    return this.rolls?.flatMap(({ dice }) => dice) ?? [];
  }

  /** A term that needs no chance is evaluated at once, and any other returns a promise. */
  evaluate(options = {}) {
    if (this._evaluated) throw new Error(`The ${this.constructor.name} has already been evaluated.`);
    this._evaluated = true;
    const isCertain = this.isDeterministic || options.minimize || options.maximize;
    return isCertain ? this._evaluateSync(options) : this._evaluateAsync(options);
  }
  _evaluateSync(options) {
    for (const roll of this.rolls ?? []) if (!roll._evaluated) roll.evaluateSync(options);
    return this;
  }
  async _evaluateAsync(options) {
    for (const roll of this.rolls ?? []) if (!roll._evaluated) await roll.evaluate(options);
    return this;
  }

  toJSON() {
    const { name, SERIALIZE_ATTRIBUTES: keys } = this.constructor;
    const values = keys.map((key) => [key, JSON.parse(JSON.stringify(this[key] ?? null))]);
    return {
      class: name,
      options: deepClone(this.options),
      evaluated: this._evaluated,
      ...Object.fromEntries(values),
    };
  }
  static fromData(data) {
    const { termTypes, terms } = CONFIG.Dice;
    const Term =
      termTypes[data.class] ?? Object.values(terms).find(({ name }) => name === data.class) ?? terms.d;
    const revive = (value) => (value?.terms ? Roll.fromData(value) : value);
    const values = Object.entries(data).map(([key, value]) => [
      key,
      key === "rolls" ? value.map(revive) : revive(value),
    ]);
    return Object.assign(new Term(Object.fromEntries(values)), { _evaluated: data.evaluated ?? true });
  }
  static fromJSON(text) {
    return this.fromData(JSON.parse(text));
  }
}

export class NumericTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["number"];

  constructor({ number, options } = {}) {
    super({ options });
    this.number = Number(number);
  }
  get expression() {
    return String(this.number);
  }
  get total() {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["operator"];
  static OPERATORS = ["+", "-", "*", "/", "%"];

  constructor({ operator, options } = {}) {
    super({ options });
    Object.assign(this, { operator, _evaluated: true });
  }
  get flavor() {
    return "";
  }
  get expression() {
    return ` ${this.operator} `;
  }
  get total() {
    return this.expression;
  }
}

export class StringTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["term"];

  constructor({ term, options } = {}) {
    super({ options });
    this.term = term;
  }
  get expression() {
    return this.term;
  }
  get total() {
    return this.term;
  }
  evaluate({ allowStrings = false } = {}) {
    if (!allowStrings) throw new Error(`Unresolved StringTerm ${this.term} requested for evaluation`);
    return super.evaluate();
  }
}

export class ParentheticalTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["term", "roll"];

  constructor({ term, roll, options } = {}) {
    super({ options });
    this.roll = roll ?? Roll.create(term);
    this.term = this.roll.formula;
  }
  static fromTerms(terms, options) {
    const roll = Roll.defaultImplementation.fromTerms(terms);
    return Object.assign(new this({ roll, options }), { _evaluated: roll._evaluated });
  }
  get rolls() {
    return [this.roll];
  }
  get expression() {
    return `(${this.term})`;
  }
  get total() {
    return this.roll.total;
  }
  get isDeterministic() {
    return this.roll.isDeterministic;
  }
}

export class FunctionTerm extends RollTerm {
  static SERIALIZE_ATTRIBUTES = ["fn", "terms", "rolls"];

  constructor({ fn, terms = [], rolls, options } = {}) {
    super({ options });
    Object.assign(this, { fn, terms, rolls: rolls ?? terms.map((term) => Roll.create(term)) });
  }
  get function() {
    return CONFIG.Dice.functions[this.fn] ?? Math[this.fn];
  }
  get expression() {
    return `${this.fn}(${this.terms.join(",")})`;
  }
  get total() {
    if (!this.function)
      throw new Error(`The function "${this.fn}" is not registered in CONFIG.Dice.functions`);
    return this._evaluated ? this.function(...this.rolls.map(({ total }) => total)) : undefined;
  }
  get isDeterministic() {
    return this.rolls.every(({ isDeterministic }) => isDeterministic);
  }
}
