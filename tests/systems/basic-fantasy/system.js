// Basic Fantasy RPG (`basicfantasyrpg`), as another module would describe it to Referee Kit.

const itemsOf = (actor, type) => [...actor.items].filter((item) => item.type === type);

const SCORES = {
  strength: "str",
  dexterity: "dex",
  constitution: "con",
  intelligence: "int",
  wisdom: "wis",
  charisma: "cha",
};

/** A weapon's range is free text: "Melee", or three distances. */
function attacksOf(actor) {
  const { abilities, attackBonus } = actor.system;
  const [strength, dexterity] = [abilities?.str.bonus ?? 0, abilities?.dex.bonus ?? 0];
  return itemsOf(actor, "weapon").flatMap(({ name, system }) => {
    const attack = (use, toHit, toHurt) => ({
      name,
      use,
      bonus:
        attackBonus?.value === undefined
          ? undefined
          : attackBonus.value + toHit + Number(system.bonusAb.value),
      damage: toHurt
        ? `${system.damage.value} ${toHurt < 0 ? "-" : "+"} ${Math.abs(toHurt)}`
        : system.damage.value,
    });
    if (/bow|sling/i.test(name)) return [attack("shot", dexterity, 0)];
    const thrown = /\d/.test(system.range.value) ? [attack("thrown", dexterity, strength)] : [];
    return [attack("melee", strength, strength), ...thrown];
  });
}

/** What every old-school sheet has. Only characters and monsters have saves, and only they fight. */
function sheetOf(actor) {
  const { abilities, armorClass, attackBonus, hitDice, hitPoints, saves } = actor.system;
  return {
    modifier: abilities && ((key) => abilities[key].bonus),
    hitDice: hitDice && `${hitDice.number}${hitDice.size} + ${hitDice.mod}`,
    hp: { value: hitPoints?.value, max: hitPoints?.max },
    ascendingAc: armorClass?.value,
    attackBonus: saves && attackBonus.value,
    adjustments: { melee: abilities?.str.bonus, damage: abilities?.str.bonus, missile: abilities?.dex.bonus },
    attacks: attacksOf(actor),
  };
}

export const basicFantasy = (rules) => ({
  ids: ["basicfantasyrpg"],
  ...rules.oldSchool(sheetOf),
  hitPoints: { value: "system.hitPoints.value", max: "system.hitPoints.max", floor: 0 },
  careerOf: ({ system }) => ({
    level: system.level?.value ?? system.hitDice?.number,
    classes: [system.class?.value].filter(Boolean),
    ancestry: [system.race?.value].filter(Boolean),
    scores:
      system.abilities &&
      Object.fromEntries(Object.entries(SCORES).map(([name, key]) => [name, system.abilities[key].value])),
  }),
  goods: {
    ...rules.listedGoods({
      fields: { weight: "system.weight.value", quantity: "system.quantity.value" },
      coins: "system.money.{coin}.value",
      coinWeight: 1 / 20,
      rates: { pp: 5, gp: 1, ep: 0.5, sp: 0.1, cp: 0.01 },
    }),
    thingType: "item",
    stashType: "character",
  },
  carrierOf: ({ system }) => ({ strength: system.abilities?.str.value }),
  experience: { path: () => "system.xp.value" },
  spells: {
    level: "system.spellLevel.value",
    slots: ({ system }, level) => Number(system.spellsPerLevel?.value[level] ?? 0),
    adoption: () => ({ "system.prepared.value": 0 }),
  },
  sheet: { nav: "nav.sheet-tabs", body: "section.sheet-body", link: "item" },
});
