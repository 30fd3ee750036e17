// Formulas as dnd5e works them out for its labels. Evidence: its `simplifyBonus` and `simplifyRollFormula`.
import { getProperty } from "../shared/utils/objects.js";

const ARITHMETIC = /^([\d\s.,()*/+-]|floor|ceil|round|min|max|abs)+$/;

function worked(sum) {
  const { floor, ceil, round, min, max, abs } = Math;
  const functions = { floor, ceil, round, min, max, abs };
  if (!ARITHMETIC.test(sum)) return undefined;
  return new Function(...Object.keys(functions), `return ${sum};`)(...Object.values(functions));
}

/** The terms that are added together, each with its sign. */
function termsOf(formula, data) {
  const filled = String(formula ?? "")
    .replace(/@([\w.-]*\w)/g, (_, path) => getProperty(data, path) || 0)
    .replace(/\[[^\]]*]|\s/g, "")
    .replace(/[+-]+/g, (signs) => (signs.split("-").length % 2 ? "+" : "-"));
  const terms = [""];
  let depth = 0;
  for (const sign of filled) {
    if (depth === 0 && "+-".includes(sign) && !/[*/]$/.test(terms.at(-1))) terms.push("");
    depth += { "(": 1, ")": -1 }[sign] ?? 0;
    terms[terms.length - 1] += sign;
  }
  return terms.filter((term) => /\w/.test(term));
}

/** What a formula adds for certain, leaving out its dice. */
export const certainPart = (formula, data) =>
  termsOf(formula, data).reduce((sum, term) => sum + (worked(term) ?? 0), 0);

/** The sum of some bonuses. One that has dice counts for nothing. */
export const bonusOf = (data, ...bonuses) =>
  bonuses
    .map((bonus) => termsOf(bonus, data).reduce((sum, term) => sum + worked(term), 0))
    .reduce((sum, amount) => sum + (amount || 0), 0);

/** Like dice together, and then one number: `1d10 + @mod + 1` may be `1d10 + 5`. */
export function simplified(formula, data) {
  const dice = new Map();
  for (const term of termsOf(formula, data).filter((one) => worked(one) === undefined)) {
    const [, sign, count, die] = /^([+-]?)(\d*|\(.*\))(d\d.*)$/.exec(term) ?? [];
    const key = die ? (sign || "+") + die : term.replace(/^(?![+-])/, "+");
    dice.set(key, die ? (dice.get(key) ?? 0) + (worked(count) ?? 1) : "");
  }
  const number = certainPart(formula, data);
  const terms = [...dice].map(([key, count]) => `${key[0]} ${count}${key.slice(1)}`);
  if (number) terms.push(`${number < 0 ? "-" : "+"} ${Math.abs(number)}`);
  return terms.join(" ").replace(/^\+ /, "");
}
