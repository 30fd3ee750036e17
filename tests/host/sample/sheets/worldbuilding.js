import { belongings, item, scoresOf } from "./parts.js";

export function worldbuilding(person) {
  const attribute = (value, label) => ({ value, label, dtype: "Number" });
  return {
    type: "character",
    system: {
      health: { value: person.hp, max: person.hp },
      attributes: {
        ...scoresOf(person, (value, key) => attribute(value, key.toUpperCase())),
        gold: attribute(person.coins.gp, "Gold"),
      },
    },
    items: belongings(person).map(({ name, quantity, weight }) => item(name, "item", { quantity, weight })),
  };
}
