// The values that the kit reads from each game system's prepared actors, as plain data. The same function reads a
// real system, for the recordings in tests/real, and its imitation.

const ABILITIES = "{str,dex,con,int,wis,cha}";
const SKILLS = "{acr,ani,arc,ath,dec,his,ins,itm,inv,med,nat,prc,prf,per,rel,slt,ste,sur}";

/** Paths from `system`. `{a,b}` gives a list of two values, and `*` one for each member of a collection. */
const PATHS = {
  dnd5e: {
    actor: [
      ...["value", "mod", "save.value"].map((key) => `abilities.${ABILITIES}.${key}`),
      `skills.${SKILLS}.total`,
      "skills.prc.passive",
      "details.level",
      "attributes.{prof,init.total}",
      "attributes.ac.{value,shield}",
      "attributes.hp.{value,effectiveMax}",
      "attributes.movement.{walk,units}",
      "attributes.encumbrance.value",
      "attributes.encumbrance.thresholds.{encumbered,heavilyEncumbered,maximum}",
      "traits.{size,languages.value,di.value,dr.value,dv.value}",
      "{skills.ste,skills.ath,abilities.wis.save,attributes.init}.roll.mode",
    ],
    item: [
      "labels.modifier",
      "labels.damage.*.{formula,damageType}",
      "save.dc.value",
      "attack.type.value",
    ].map((path) => `activities.*.${path}`),
  },
  ose: {
    actor: [
      `scores.${ABILITIES}.mod`,
      "{ac,aac}.value",
      "hp.{value,max,hd}",
      "thac0.{value,bba,mod.melee,mod.missile}",
      "saves.{death,wand,paralysis,breath,spell}.value",
      "encumbrance.{value,max}",
      "movement.base",
      "spells.slots.1.max",
    ],
    item: ["{damage,bonus,melee,missile}", "{weight,quantity.value,itemslots}"],
  },
  "swords-wizardry": {
    actor: [
      `abilities.${ABILITIES}.value`,
      "modifiers.{toHit,damage,missileToHit}.value",
      "{ac,aac,hp,moveRate,save}.value",
      "{tHAC0,tHAACB,hd}",
    ],
    item: ["{damageFormula,modifier,missile}", "{weight,quantity,effectOnAC}"],
  },
  "age-system": {
    actor: [
      "abilities.{acc,comm,cons,dex,fight,int,per,str,will}.total",
      "{defense,speed}.total",
      "health.{value,max}",
    ],
    item: ["{atkRollMod,dmgFormula,finalValue}", "{weight,quantity}"],
  },
  worldbuilding: { actor: ["health.{value,max}", "attributes.str.value"], item: ["{weight,quantity}"] },
};

function read(value, path) {
  if (value === undefined || value === null) return null;
  // JSON has neither sets nor infinity.
  if (!path) return value instanceof Set ? [...value].sort() : value === Infinity ? "Infinity" : value;
  const [, step, rest] = /^({.*?}|[^.]+)\.?(.*)$/.exec(path);
  if (step === "*") return [...value].map((one) => read(one, rest));
  if (step[0] !== "{") return read(value[step], rest);
  return step
    .slice(1, -1)
    .split(",")
    .map((one) => read(value, [one, rest].filter(Boolean).join(".")));
}

/** A plain roll's mode of 0, like an empty list, says nothing. */
const tidied = (path, value) => (path.endsWith("roll.mode") ? value.map((mode) => mode || null) : value);
const isSomething = ([, value]) => [value].flat(Infinity).some((one) => one !== null);
const factsAt = ({ system }, paths, prefix = "") =>
  paths.map((path) => [prefix + path, tidied(path, read(system, path))]).filter(isSomething);

export function factsOf(systemId, actor) {
  const paths = PATHS[systemId];
  const ofItems = [...actor.items].flatMap((item) => factsAt(item, paths.item, `${item.name}: `));
  const statuses = [["statuses", [...(actor.statuses ?? [])].sort()]].filter(isSomething);
  return Object.fromEntries([...factsAt(actor, paths.actor), ...statuses, ...ofItems]);
}
