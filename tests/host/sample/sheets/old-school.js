import { item, scoresOf } from "./parts.js";

/** Old-school characters are frailer, and only monsters improve their attack with every Hit Die. */
const oldSchool = ({ calling, level, hp }) => ({ hp: Math.round(hp * 0.6), attack: calling ? 0 : level });

export function ose(person) {
  const { calling, level } = person;
  const { hp, attack } = oldSchool(person);
  // Weight is in coins, ten to the pound.
  const goods = ({ quantity, weight, price }) => ({
    quantity: { value: quantity },
    weight: weight * 10,
    cost: price,
  });
  const weapon = ({ name, dice, use, ...rest }) =>
    item(name, "weapon", {
      ...goods(rest),
      equipped: true,
      damage: dice,
      melee: use === "melee" || use === "both",
      missile: use !== "melee",
    });
  const armour = (piece) => {
    const [ac, aac] = { light: [7, 12], heavy: [5, 14], shield: [1, 1] }[piece.grade];
    return item(piece.name, "armor", {
      ...goods(piece),
      equipped: true,
      type: piece.grade,
      ac: { value: ac },
      aac: { value: aac },
    });
  };
  const coins = Object.entries(person.coins)
    .filter(([, quantity]) => quantity > 0)
    .map(([coin, quantity]) =>
      item(coin.toUpperCase(), "item", {
        ...goods({ quantity, weight: 0.1, price: { gp: 1, sp: 0.1, cp: 0.01 }[coin] }),
        treasure: true,
      }),
    );
  return {
    type: calling ? "character" : "monster",
    system: {
      hp: { hd: `${level}d${calling && calling !== "Fighter" ? 4 : 8}`, value: hp, max: hp },
      thac0: { value: 19 - attack, bba: attack },
      languages: { value: ["Common"] },
      ...(calling
        ? { scores: scoresOf(person, (value) => ({ value })), details: { class: calling, level } }
        : { ac: { value: 6 }, aac: { value: 13 }, details: { morale: 8 } }),
    },
    items: [
      ...person.weapons.map(weapon),
      ...person.armour.map(armour),
      ...person.gear.map((thing) => item(thing.name, "item", goods(thing))),
      ...coins,
    ],
  };
}

export function swordsWizardry(person) {
  const { calling, level, scores } = person;
  const { hp, attack } = oldSchool(person);
  const [strong, nimble, hardy] = scores.map((score) => ({
    value: Number(score >= 13) - Number(score <= 8),
  }));
  const protection = ({ grade }) => ({ light: 2, heavy: 4, shield: 1 })[grade];
  const aac = person.armour.reduce((sum, piece) => sum + protection(piece), 10 + nimble.value);
  const goods = ({ quantity, weight, price }) => ({ quantity, weight, gp: price });
  return {
    type: calling ? "character" : "npc",
    system: {
      hp: { value: hp, max: hp },
      ac: { value: 19 - aac },
      aac: { value: aac },
      tHAACB: attack,
      tHAC0: 19 - attack,
      treasure: person.coins,
      ...(calling
        ? {
            class: calling,
            level: { value: level },
            abilities: scoresOf(person, (value) => ({ value })),
            modifiers: { toHit: strong, damage: strong, missileToHit: nimble, ac: nimble, hp: hardy },
          }
        : { hd: String(level) }),
    },
    items: [
      ...person.weapons.map(({ name, dice, use, ...rest }) =>
        item(name, "weapon", {
          ...goods(rest),
          damageFormula: dice,
          missile: use === "shot" || use === "thrown",
        }),
      ),
      ...person.armour.map((piece) =>
        item(piece.name, "armor", { ...goods(piece), effectOnAC: protection(piece) }),
      ),
      ...person.gear.map((thing) => item(thing.name, "item", goods(thing))),
    ],
  };
}
