// Foundry's `Roll`, on a dice library that shares no code with the kit. Evidence: `client/dice/roll.d.mts`.
import { makeStrict, onlyOptions } from "./strict.js";

/** For tests: faces for the next dice to show, and Foundry's setting by which a person types their own. */
export const diceBox = { loaded: [], manual: false };

class Roller extends window.DiceRoller {
  thrown = [];
  faceFor = () => undefined;

  generateDiceRoll(sides, order) {
    const face = this.faceFor(Number(sides));
    if (face > Number(sides)) throw new Error(`A d${sides} cannot show ${face}.`);
    this.randFunction = face ? () => (face - 0.5) / sides : Math.random;
    const die = super.generateDiceRoll(sides, order);
    this.thrown.push({ faces: Number(sides), results: [{ result: die.roll }] });
    return die;
  }
}

function throwDice(formula, faceFor) {
  const roller = Object.assign(new Roller(), { faceFor });
  // The library writes an exploding die as `!`, and takes whatever it cannot read for a label.
  const { value, label } = roller.roll(formula.replace(/(d\d+)x/g, "$1!"));
  if (label) throw new Error(`Unresolved StringTerm ${label} requested for evaluation`);
  return { total: value, dice: roller.thrown };
}

export class Roll {
  total = undefined;
  dice = [];

  constructor(formula) {
    if (typeof formula !== "string") throw new Error("A Roll's formula must be a string.");
    this.formula = formula;
  }

  static validate(formula) {
    try {
      return Number.isFinite(throwDice(formula, () => undefined).total);
    } catch {
      return false;
    }
  }

  async evaluate(options = {}) {
    onlyOptions("Roll#evaluate", options, ["allowInteractive"]);
    if (this.total !== undefined)
      throw new Error("The Roll has already been evaluated and is now immutable.");
    const prompts = diceBox.manual && options.allowInteractive !== false;
    return Object.assign(
      this,
      throwDice(this.formula, (sides) => (prompts ? Number(prompt(`d${sides}`)) : diceBox.loaded.shift())),
    );
  }
}
makeStrict(Roll);
