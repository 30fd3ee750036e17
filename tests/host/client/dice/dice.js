// Dice, pools and their modifiers. Evidence: `client/dice/terms/{dice,die,coin,fate,pool}.d.mts`.
import { RollTerm } from "./terms.js";

/** For tests: faces for the next dice to show, and Foundry's setting by which a person types their own. */
export const diceBox = { loaded: [], manual: false };

const COMPARISONS = {
  "=": (a, b) => a === b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

const active = (results) => results.filter((one) => one.active);
const sum = (results) => active(results).reduce((total, { count, result }) => total + (count ?? result), 0);

/** The test at the end of a modifier such as `r<3` or `x2>=5`, and how often it may apply. */
function conditionOf(modifier, usual) {
  const [, first, sign, second] = /^[a-z]+(\d+)?([<>=]+)?(\d+)?/i.exec(modifier);
  const target = Number(second ?? first ?? usual);
  return {
    most: second && first ? Number(first) : Infinity,
    meets: ({ result }) => COMPARISONS[sign ?? "="](result, target),
  };
}

/** What dice and pools share. */
class ModifiedTerm extends RollTerm {
  constructor({ modifiers = [], results = [], options }) {
    super({ options });
    Object.assign(this, { modifiers, results });
  }

  static MODIFIERS = {
    ...{ k: "keep", kh: "keep", kl: "keep", d: "drop", dh: "drop", dl: "drop" },
    ...{ cs: "countSuccess", cf: "countFailures" },
  };

  get values() {
    return active(this.results).map(({ result }) => result);
  }

  /** Modifiers may be written with nothing between them. One that is not known is dropped. */
  async _evaluateModifiers() {
    const { MODIFIERS } = this.constructor;
    const commands = Object.keys(MODIFIERS).sort((a, b) => b.length - a.length);
    const pattern = new RegExp(`(${commands.join("|")})[^a-z]*`, "gi");
    const found = this.modifiers.flatMap((written) => [...written.matchAll(pattern)]);
    this.modifiers = found.map(([modifier]) => modifier);
    for (const [modifier, command] of found) {
      const method = MODIFIERS[command.toLowerCase()];
      await (typeof method === "string" ? this[method] : method).call(this, modifier);
    }
  }

  #discard(count, isLowest) {
    const order = active(this.results).sort((a, b) => (isLowest ? a.result - b.result : b.result - a.result));
    for (const one of order.slice(0, Math.max(0, count)))
      Object.assign(one, { active: false, discarded: true });
  }
  keep(modifier) {
    this.#discard(this.values.length - Number(/\d+/.exec(modifier) ?? 1), !/^kl/i.test(modifier));
  }
  drop(modifier) {
    this.#discard(Number(/\d+/.exec(modifier) ?? 1), !/^dh/i.test(modifier));
  }
  countSuccess(modifier) {
    const { meets } = conditionOf(modifier, this.faces);
    for (const one of this.results) Object.assign(one, { success: meets(one), count: Number(meets(one)) });
  }
  countFailures(modifier) {
    const { meets } = conditionOf(modifier, 1);
    for (const one of this.results) Object.assign(one, { failure: meets(one), count: Number(meets(one)) });
  }
}

/** A die's number and its faces may each be a roll, as in `(1d4)d6`. */
const valueOf = (part) => (typeof part === "object" ? part?.total : part);
const textOf = (part) => (typeof part === "object" ? `(${part.formula})` : part);

export class DiceTerm extends ModifiedTerm {
  static SERIALIZE_ATTRIBUTES = ["number", "faces", "modifiers", "results"];

  constructor({ number = 1, faces = 6, ...rest } = {}) {
    super(rest);
    Object.assign(this, { _number: number, _faces: faces, _evaluated: this.results.length > 0 });
  }

  get number() {
    return valueOf(this._number);
  }
  set number(value) {
    this._number = value;
  }
  get faces() {
    return valueOf(this._faces);
  }
  set faces(value) {
    this._faces = value;
  }
  get rolls() {
    return [this._number, this._faces].filter((part) => typeof part === "object");
  }
  get denomination() {
    return this.constructor.DENOMINATION;
  }
  get expression() {
    const faces = this.constructor.DENOMINATION === "d" ? textOf(this._faces) : this.denomination;
    return `${textOf(this._number)}d${faces}${this.modifiers.join("")}`;
  }
  get total() {
    return this._evaluated ? sum(this.results) * (this.number < 0 ? -1 : 1) : undefined;
  }
  get isDeterministic() {
    return false;
  }

  alter(multiply = 1, add = 0) {
    const altered = `${textOf(this._number)} * ${multiply} + ${add}`;
    this._number =
      this.number === undefined ? Roll.create(altered) : Math.round(this.number * multiply) + add;
    return this;
  }

  #count() {
    if (Math.abs(this.number) > 999)
      throw new Error("You may not evaluate a DiceTerm with more than 999 results");
    return Math.abs(this.number);
  }
  _evaluateSync(options) {
    super._evaluateSync(options);
    while (this.results.length < this.#count())
      this.results.push({ result: options.minimize ? Math.min(1, this.faces) : this.faces, active: true });
    return this;
  }
  async _evaluateAsync(options) {
    await super._evaluateAsync(options);
    while (this.results.length < this.#count()) await this.roll(options);
    await this._evaluateModifiers();
    return this;
  }

  /** A die that a modifier throws again is thrown as the first was. */
  #prompts = false;

  async roll(options) {
    if (options) this.#prompts = diceBox.manual && options.allowInteractive !== false;
    const face = this.#prompts ? Number(prompt(`d${this.faces}`)) : diceBox.loaded.shift();
    if (face > this.faces) throw new Error(`A d${this.faces} cannot show ${face}.`);
    this.results.push({ result: face || this.randomFace(), active: true });
    return this.results.at(-1);
  }
  randomFace() {
    return Math.ceil((1 - Math.random()) * this.faces);
  }

  getResultLabel({ result }) {
    return String(result);
  }
  getResultCSS(one) {
    const states = ["success", "failure", "rerolled", "exploded", "discarded"].filter((state) => one[state]);
    const extreme = one.result === 1 ? "min" : one.result === this.faces ? "max" : null;
    return ["die", `d${this.faces}`, ...states, extreme];
  }
  getTooltipData() {
    const rolls = this.results.map((one) => ({
      result: this.getResultLabel(one),
      classes: this.getResultCSS(one).filterJoin(" "),
    }));
    return { formula: this.expression, total: this.total, faces: this.faces, flavor: this.flavor, rolls };
  }
}

export class Die extends DiceTerm {
  static DENOMINATION = "d";
  static MODIFIERS = {
    ...super.MODIFIERS,
    ...{ r: "reroll", rr: "reroll", x: "explode", xo: "explode", min: "minimum", max: "maximum" },
  };

  get denomination() {
    return `d${this.faces}`;
  }

  async #again(modifier, usual, isRecursive, marks) {
    let { most, meets } = conditionOf(modifier, usual);
    const first = this.results.length;
    for (let i = 0; most > 0 && i < (isRecursive ? this.results.length : first); i++) {
      if (i > 1000) throw new Error("Maximum recursion depth for a dice roll exceeded");
      if (!this.results[i].active || !meets(this.results[i])) continue;
      Object.assign(this.results[i], marks);
      most--;
      await this.roll();
    }
  }
  reroll(modifier) {
    return this.#again(modifier, 1, /^rr/i.test(modifier), { rerolled: true, active: false });
  }
  explode(modifier) {
    return this.#again(modifier, this.faces, !/^xo/i.test(modifier), { exploded: true });
  }
  minimum(modifier) {
    const count = Number(modifier.slice(3));
    for (const one of this.results) if (one.result < count) Object.assign(one, { count, rerolled: true });
  }
  maximum(modifier) {
    const count = Number(modifier.slice(3));
    for (const one of this.results) if (one.result > count) Object.assign(one, { count, rerolled: true });
  }
}

export class Coin extends DiceTerm {
  static DENOMINATION = "c";

  constructor(data) {
    super({ ...data, faces: 2 });
  }
  randomFace() {
    return super.randomFace() - 1;
  }
}

export class FateDie extends DiceTerm {
  static DENOMINATION = "f";

  constructor(data) {
    super({ ...data, faces: 3 });
  }
  randomFace() {
    return super.randomFace() - 2;
  }
}

export class PoolTerm extends ModifiedTerm {
  static SERIALIZE_ATTRIBUTES = ["terms", "modifiers", "rolls", "results"];

  constructor({ terms = [], rolls, ...rest } = {}) {
    super(rest);
    Object.assign(this, { terms, rolls: rolls ?? terms.map((term) => Roll.create(term)) });
  }
  get expression() {
    return `{${this.terms.join(",")}}${this.modifiers.join("")}`;
  }
  get total() {
    return this._evaluated ? sum(this.results) : undefined;
  }
  get isDeterministic() {
    return this.rolls.every(({ isDeterministic }) => isDeterministic);
  }

  #gather() {
    this.results = this.rolls.map(({ total }) => ({ result: total, active: true }));
    return this._evaluateModifiers();
  }
  _evaluateSync(options) {
    super._evaluateSync(options);
    void this.#gather();
    return this;
  }
  async _evaluateAsync(options) {
    await super._evaluateAsync(options);
    await this.#gather();
    return this;
  }
}
