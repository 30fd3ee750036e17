import { rollable, testDice } from "../../../foundry/rolls/dice.js";
import { d30Holder, occasionFor } from "../../../foundry/rolls/extras.js";
import { hasD30 } from "../../../foundry/rolls/uses.js";
import { optionsOf } from "../../../foundry/views/options.js";
import { t } from "../../../foundry/words.js";
import { withExtras } from "../../../rules/dice/extras.js";
import { makeRoll } from "../../../rules/dice/test.js";
import { Refusal } from "../../../rules/refusal.js";
import { tableTerm } from "../../../rules/table/terms.js";
import { quaff, ragePrice } from "../combat/checks.js";
import { situational } from "../hand.js";
import { thiefChecks } from "../thieves/checks.js";
import type { Check } from "./check.js";

/** The tags of each thing that a roll can be for. */
const PURPOSES: Record<string, string[]> = {
  skill: ["test", "skill"],
  save: ["test", "save"],
  poison: ["test", "save", "poison"],
  disease: ["test", "save", "disease"],
  melee: ["test", "attack"],
  ranged: ["test", "attack", "ranged"],
  damage: ["damage"],
  initiative: ["test", "initiative"],
};

/** Any roll that the game calls for, so that perks and the d30 reach it too. */
const free: Check = {
  icon: "fa-dice",
  whyNot: () => undefined,
  fields: ({ asked }) => ({
    free: {
      dice: testDice(),
      purposes: optionsOf(Object.keys(PURPOSES), asked.purpose, (name) => t(`Table.term.purpose.${name}`)),
    },
    adjustable: true,
  }),
  occasion({ subject, asked }) {
    const { actor, modifiers } = occasionFor(subject.actor, PURPOSES[asked.purpose] ?? []);
    // The bonus that is typed is read off the sheet, and has those in it.
    return { actor, modifiers: modifiers.filter(({ onSheet }) => !onSheet) };
  },
  async play({ asked, hand, picks, occasion }) {
    if (!Object.hasOwn(PURPOSES, asked.purpose)) throw new Refusal("referee.unknown");
    const request = {
      label: tableTerm(`purpose.${asked.purpose}`),
      dice: rollable(asked.dice.trim() || testDice()),
      bonuses: situational(asked.bonus),
      edge: asked.edge,
    };
    const roll = await makeRoll(withExtras(request, occasion.modifiers, picks), hand.roller);
    const test = hand.final({ roll, margin: 0 });
    return { test, says: [{ key: "rolls", facts: { total: test.roll.total } }] };
  },
};

const d30: Check = {
  icon: "fa-dice-d20",
  isD30: true,
  whyNot({ subject }, user) {
    const holder = d30Holder(user, subject.actor);
    if (!holder) return t("Refusal.noD30");
    return hasD30(holder) ? undefined : t("Refusal.d30Spent", { name: holder.name });
  },
  occasion: ({ subject }) => ({ actor: subject.actor, modifiers: [] }),
  async play({ hand }) {
    const roll = await makeRoll({ label: tableTerm("d30"), dice: "1d30", bonuses: [] }, hand.roller);
    return { says: [{ key: "d30", facts: { total: roll.total } }] };
  },
};

const CHECKS = new Map<string, Check>(Object.entries({ free, d30, quaff, ragePrice, ...thiefChecks }));

export function checkOf(kind: string): Check {
  const check = CHECKS.get(kind);
  if (!check) throw new Refusal("referee.unknown");
  return check;
}
