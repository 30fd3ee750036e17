import { seeded } from "../../../src/rules/dice/random.js";
import { newBattle } from "../../../src/rules/war/battle.js";
import { add } from "../../../src/rules/war/changes.js";
import { Field } from "../../../src/rules/war/field.js";
import { forecast } from "../../../src/rules/war/forecast.js";
import { FAIR, HOUSE } from "../../../src/rules/war/house.js";
import { muster } from "../../../src/rules/war/muster.js";
import { readyTroop } from "../../../src/rules/war/ready.js";

export const named = (key) => key.split(".").at(-1);
export const troop = (id, changes = {}) => ({ ...readyTroop(id, named), ...changes });

/** A side for each army, which is a troop type, how many units, and whatever is special about them. */
export function battleOf(...armies) {
  const battle = newBattle();
  const sides = armies.map((_, i) => add(battle, "sides", { name: `Side ${i + 1}` }));
  armies.forEach(([type, units = 1, details = {}], i) => {
    const id = add(battle, "troops", typeof type === "string" ? troop(type) : type);
    for (const unit of muster(battle, { side: sides[i], troop: id, units, size: 100 }, HOUSE))
      Object.assign(unit, details);
  });
  return battle;
}

export const fieldOf = (battle, conditions = FAIR) => new Field(battle, conditions);

export const simulate = (battle, battles, conditions = FAIR) =>
  [...forecast(battle, conditions, seeded(1974), battles)].at(-1);

/** The first side's share of the victories. */
export const chanceIn = ({ sides, battles }) => Object.values(sides)[0].wins / battles;
