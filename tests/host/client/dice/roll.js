// Evidence: `client/dice/roll.d.mts`.
import { deepClone, getProperty } from "../../shared/utils/index.js";
import { makeStrict, onlyOptions } from "../strict.js";
import { DiceTerm } from "./dice.js";
import { parseFormula } from "./parser.js";
import { NumericTerm, OperatorTerm, RollTerm } from "./terms.js";

const REFERENCE = /@([a-z.0-9_-]+)/gi;
const render = (template, data) => foundry.applications.handlebars.renderTemplate(template, data);

export class Roll {
  constructor(formula = "", data = {}, options = {}) {
    if (typeof formula !== "string") throw new Error("A Roll's formula must be a string.");
    Object.assign(this, { data, options, _dice: [], _evaluated: false, _total: undefined });
    this.terms = this.constructor.parse(formula, data);
    this.resetFormula();
  }

  static CHAT_TEMPLATE = "templates/dice/roll.hbs";
  static TOOLTIP_TEMPLATE = "templates/dice/tooltip.hbs";
  static MATH_PROXY = new Proxy(Math, { has: (_, key) => key !== Symbol.unscopables });

  static get defaultImplementation() {
    return CONFIG.Dice.rolls[0];
  }
  static create(formula, data, options) {
    return new this.defaultImplementation(formula, data, options);
  }

  static replaceFormulaData(formula, data, { missing } = {}) {
    return formula.replace(REFERENCE, (written, path) =>
      String(getProperty(data, path) ?? missing ?? written).trim(),
    );
  }
  static parse(formula, data) {
    return parseFormula(this.replaceFormulaData(formula ?? "", data, { missing: "0" }));
  }
  static getFormula(terms) {
    return terms.map(({ formula }) => formula).join("");
  }
  static simplifyTerms(terms) {
    const isIdle = (term, i) =>
      term instanceof OperatorTerm && (i === terms.length - 1 || (i === 0 && term.operator !== "-"));
    return terms.filter((term, i) => !isIdle(term, i));
  }
  static safeEval(expression) {
    const sum = new Function(
      "maths",
      `with (maths) return (${expression.replace(RollTerm.FLAVOR_REGEXP, "")});`,
    );
    const result = sum(this.MATH_PROXY);
    if (!Number.isNumeric(result)) throw new Error(`The expression "${expression}" has no numeric result.`);
    return result;
  }
  static validate(formula) {
    try {
      new this(formula.replace(REFERENCE, "1")).evaluateSync({ strict: false });
      return true;
    } catch {
      return false;
    }
  }

  static fromTerms(terms, options = {}) {
    const roll = Object.assign(new this("", {}, options), { terms });
    roll.resetFormula();
    return terms.length && terms.every((term) => term._evaluated) ? roll.#finish() : roll;
  }
  static fromData(data) {
    const Class = CONFIG.Dice.rolls.find(({ name }) => name === data.class) ?? this;
    const roll = new Class(data.formula, data.data, data.options);
    roll.terms = data.terms.map((term) => RollTerm.fromData(term));
    return (data.evaluated ?? true) ? Object.assign(roll, { _total: data.total, _evaluated: true }) : roll;
  }
  static fromJSON(text) {
    return this.fromData(JSON.parse(text));
  }
  toJSON() {
    const { options, _formula: formula, _total: total, _evaluated: evaluated } = this;
    const terms = this.terms.map((term) => term.toJSON());
    return {
      class: this.constructor.name,
      options: deepClone(options),
      dice: [],
      formula,
      terms,
      total,
      evaluated,
    };
  }

  get formula() {
    return this.constructor.getFormula(this.terms);
  }
  resetFormula() {
    return (this._formula = this.formula);
  }
  get total() {
    return this._total;
  }
  get result() {
    return this.terms.map(({ total }) => total).join("");
  }
  get dice() {
    return this.terms.flatMap((term) => (term instanceof DiceTerm ? [...term.dice, term] : term.dice));
  }
  get isDeterministic() {
    return this.terms.every(({ isDeterministic }) => isDeterministic);
  }

  clone() {
    return new this.constructor(this._formula, this.data, this.options);
  }
  alter(multiply, add, { multiplyNumeric = false } = {}) {
    for (const term of this.terms) {
      if (term instanceof DiceTerm) term.alter(multiply, add);
      else if (multiplyNumeric && term instanceof NumericTerm) term.number *= multiply;
    }
    this.resetFormula();
    return this;
  }

  #waiting() {
    if (this._evaluated) throw new Error("The Roll has already been evaluated and is now immutable.");
    this._evaluated = true;
    return this.terms.filter((term) => !term._evaluated);
  }
  #finish() {
    const sum = this.terms.map((term) =>
      term instanceof OperatorTerm ? term.total : `(${term.total ?? 0})`,
    );
    return Object.assign(this, { _evaluated: true, _total: this.constructor.safeEval(sum.join("") || "0") });
  }

  async evaluate(options = {}) {
    onlyOptions("Roll#evaluate", options, ["allowInteractive", "minimize", "maximize"]);
    for (const term of this.#waiting()) await term.evaluate(options);
    return this.#finish();
  }
  /** Unless `strict`, what needs chance counts as 0. */
  evaluateSync({ strict = true, ...options } = {}) {
    for (const term of this.#waiting()) {
      if (term.isDeterministic || options.minimize || options.maximize) term.evaluate({ ...options, strict });
      else if (strict) throw new Error("This Roll contains terms that cannot be synchronously evaluated.");
    }
    return this.#finish();
  }
  roll(options) {
    return this.evaluate(options);
  }
  reroll(options) {
    return this.clone().evaluate(options);
  }

  getTooltip() {
    return render(this.constructor.TOOLTIP_TEMPLATE, { parts: this.dice.map((die) => die.getTooltipData()) });
  }
  async render({
    flavor = this.options.flavor,
    template = this.constructor.CHAT_TEMPLATE,
    isPrivate = false,
  } = {}) {
    if (!this._evaluated) await this.evaluate({ allowInteractive: !isPrivate });
    if (isPrivate) return render(template, { formula: "???", total: "?" });
    const total = Math.round(this.total * 100) / 100;
    return render(template, { formula: this._formula, flavor, tooltip: await this.getTooltip(), total });
  }
  async toMessage(data = {}, { rollMode, messageMode = rollMode, create = true } = {}) {
    if (!this._evaluated) await this.evaluate();
    const Message = CONFIG.ChatMessage.documentClass;
    const message = new Message({
      content: String(this.total),
      sound: CONFIG.sounds.dice,
      ...data,
      rolls: [this],
    });
    message.applyRollMode(messageMode ?? "roll");
    return create ? Message.create(message.toObject()) : message.toObject();
  }
}
makeStrict(Roll);
