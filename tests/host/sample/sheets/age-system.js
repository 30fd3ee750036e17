import { d20Modifier } from "../../systems/support.js";
import { item } from "./parts.js";

export function ageSystem(person) {
  const [str, dex, cons, int, will, comm] = person.scores.map((score) => ({ value: d20Modifier(score) }));
  const goods = ({ quantity, weight, price }) => ({ quantity, weight, cost: price, equiped: true });
  const weapon = ({ name, dice, use, finesse, ...rest }) => {
    const ranged = use === "shot" || use === "thrown";
    return item(name, "weapon", {
      ...goods(rest),
      ranged,
      useAbl: ranged || finesse ? "acc" : "fight",
      dmgAbl: use === "shot" ? "per" : "str",
      damageFormula: dice.replace(/d\d+/, "d6"),
    });
  };
  return {
    type: "char",
    system: {
      level: person.level,
      abilities: { str, dex, cons, int, will, comm, acc: dex, fight: str, per: will },
      health: { value: person.hp },
      gameMode: { specs: { pulp: { health: person.hp } } },
      ...person.coins,
    },
    items: [
      ...person.weapons.map(weapon),
      ...[...person.armour, ...person.gear].map((thing) => item(thing.name, "equipment", goods(thing))),
      ...(person.skills.includes("intimidation") ? [item("Intimidation", "focus", { useAbl: "str" })] : []),
    ],
  };
}
