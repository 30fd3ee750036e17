// Reads a formula into terms, and shares no code with the kit's reader. Evidence: `client/dice/parser.d.mts`,
// and the terms that dnd5e's `module/dice/simplify-roll-formula.mjs` expects.
import { PoolTerm } from "./dice.js";
import { FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm, StringTerm } from "./terms.js";

const WORD = /^[^\s(){}[\]+\-*/%,]+/;
const NUMBER = /^\d*\.?\d+/;

class Reader {
  constructor(formula) {
    Object.assign(this, { formula, rest: formula });
  }

  fail() {
    throw new SyntaxError(`The formula "${this.formula}" cannot be read from "${this.rest}" on.`);
  }

  take(pattern) {
    const [found] = pattern.exec(this.rest) ?? [];
    this.rest = this.rest.slice(found?.length ?? 0);
    return found;
  }

  /** What stands between a bracket and its partner, split at its own commas. */
  bracketed() {
    const parts = [""];
    for (let depth = 0; this.rest;) {
      const piece = this.take(/^(\[[^\]]*]|[^])/);
      if (/^[)}]/.test(piece) && --depth === 0) return parts.map((part) => part.trim());
      if (piece === "," && depth === 1) parts.push("");
      else if (depth > 0) parts[parts.length - 1] += piece;
      if (/^[({]/.test(piece)) depth++;
    }
    return this.fail();
  }

  parenthetical() {
    const [term, ...others] = this.bracketed();
    return !term || others.length ? this.fail() : Roll.create(term);
  }

  modifiers() {
    return this.take(WORD)?.match(/[a-z]+[^a-z]*/gi) ?? [];
  }

  /** From the `d` on. */
  dice(number) {
    this.take(/^d/i);
    const faces = this.rest.startsWith("(") ? this.parenthetical() : this.take(/^(\d+|[cf])/i);
    const { terms } = CONFIG.Dice;
    const Term = (typeof faces === "string" && terms[faces.toLowerCase()]) || terms.d;
    return new Term({
      number,
      faces: typeof faces === "string" ? Number(faces) : faces,
      modifiers: this.modifiers(),
    });
  }

  bareTerm() {
    const atDice = () => /^d(\d|\(|[cf](?![a-z]))/i.test(this.rest);
    if (atDice()) return this.dice(1);
    if (this.rest.startsWith("(")) {
      const roll = this.parenthetical();
      return atDice() ? this.dice(roll) : new ParentheticalTerm({ roll });
    }
    if (this.rest.startsWith("{"))
      return new PoolTerm({ terms: this.bracketed(), modifiers: this.modifiers() });
    const fn = this.take(/^[a-z_$][\w$]*(?=\()/i);
    if (fn) {
      const term = new FunctionTerm({ fn, terms: this.bracketed().filter(Boolean) });
      return atDice() ? this.dice(Roll.create(term.formula)) : term;
    }
    const number = this.take(NUMBER);
    if (number && atDice()) return this.dice(Number(number));
    const word = this.take(WORD);
    if (word) return new StringTerm({ term: (number ?? "") + word });
    return number ? new NumericTerm({ number }) : this.fail();
  }

  term() {
    const term = this.bareTerm();
    const flavor = this.take(/^\s*\[[^\]]+]/);
    if (flavor) term.options.flavor = flavor.trim().slice(1, -1);
    this.take(/^\s*/);
    return term;
  }

  /** A run of signs counts as one. Where no term stands before it, it belongs to the term after. */
  terms() {
    const terms = [];
    do {
      const product = terms.length > 0 && this.take(/^[*/%]/);
      const signs = this.take(/^[\s+-]*/);
      const isNegative = signs.split("-").length % 2 === 0;
      const isSum = terms.length > 0 && !product;
      if (isSum && !signs) this.fail();
      if (terms.length) terms.push(new OperatorTerm({ operator: product || (isNegative ? "-" : "+") }));
      terms.push(isNegative && !isSum ? negated(this.term()) : this.term());
    } while (this.rest);
    return terms;
  }
}

const negated = (term) =>
  term instanceof NumericTerm
    ? Object.assign(term, { number: -term.number })
    : new ParentheticalTerm({ term: `${term.formula} * -1` });

export const parseFormula = (formula) => (formula.trim() ? new Reader(formula.trim()).terms() : []);
