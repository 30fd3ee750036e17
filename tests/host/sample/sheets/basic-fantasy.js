import { item, scoresOf } from "./parts.js";

const field = (value) => ({ value });

/** There is no imitation of this system, so this is only for the real one. */
export function basicFantasy(person) {
  const { calling, level, coins } = person;
  const hp = Math.round(person.hp * 0.6);
  const goods = ({ weight, price }) => ({ weight: field(weight), price: field(`${price} gp`) });
  const weapon = ({ name, dice, use, ...rest }) =>
    item(name, "weapon", {
      ...goods(rest),
      damage: field(dice),
      range: field(use === "melee" ? "Melee" : "10/20/30"),
    });
  return {
    type: calling ? "character" : "monster",
    system: {
      hitPoints: { value: hp, max: hp },
      armorClass: field(13),
      ...(calling
        ? {
            abilities: scoresOf(person, field),
            class: field(calling),
            level: field(level),
            money: Object.fromEntries(Object.entries(coins).map(([coin, count]) => [coin, field(count)])),
          }
        : { hitDice: { number: level } }),
    },
    items: [
      ...person.weapons.map(weapon),
      ...person.armour.map((piece) => item(piece.name, "armor", goods(piece))),
      ...person.gear.map((thing) =>
        item(thing.name, "item", { ...goods(thing), quantity: field(thing.quantity) }),
      ),
    ],
  };
}
