// What dnd5e derives for items and their activities. Evidence: foundryvtt/dnd5e 5.3.3, module/data/item/weapon.mjs,
// module/data/activity/{attack-data,save-data,base-activity}.mjs and module/data/fields/activities-field.mjs.
import { applyEffects, enchantmentsOn } from "./effects.js";
import { bonusOf, certainPart, simplified } from "./formulas.js";
import { Collection, under } from "./support.js";

const RANGES = {
  simpleM: "melee",
  martialM: "melee",
  simpleR: "ranged",
  martialR: "ranged",
  siege: "ranged",
};

const DEFAULTS = {
  attack: {
    attack: { ability: "", bonus: "", flat: false, type: { value: "", classification: "" } },
    damage: { includeBase: true, parts: [] },
  },
  save: { save: { dc: { calculation: "", formula: "" } }, damage: { parts: [] } },
};

/** A magic item that needs attunement has no bonus without it. */
export const magicOf = (system, bonus) =>
  system.properties?.has("mgc") && (system.attuned || system.attunement !== "required") ? bonus : 0;

const formulaOf = ({ custom, number, denomination, bonus }) =>
  custom?.enabled
    ? custom.formula
    : [number && denomination && `${number}d${denomination}`, bonus].filter(Boolean).join(" + ");

function proficiencyWith({ type, system }, item) {
  if (Number.isFinite(item.system.proficient)) return item.system.proficient;
  const known = system.traits.weaponProf?.value;
  const { value, baseItem } = item.system.type ?? {};
  const isKnown = value === "natural" || known?.has(value?.slice(0, 3)) || known?.has(baseItem);
  return Number(type === "npc" || item.type !== "weapon" || Boolean(isKnown));
}

function abilityFor({ system: { abilities, attributes } }, { type, system }, { ability, type: use }) {
  if (ability === "spellcasting" || (!ability && use.classification === "spell"))
    return attributes.spellcasting;
  if (ability) return ability;
  const isEither = type === "weapon" && (system.properties.has("fin") || system.type.value === "natural");
  if (isEither) return abilities.dex.mod > abilities.str.mod ? "dex" : "str";
  return (RANGES[system.type?.value] ?? use.value) === "ranged" ? "dex" : "str";
}

/** Parts of one kind of damage are shown as one. */
function damageLabels(parts, data) {
  const byType = new Map();
  for (const { types = [], formula } of parts.filter((part) => part.formula))
    byType.set(types[0] ?? null, [...(byType.get(types[0] ?? null) ?? []), formula]);
  return [...byType].map(([damageType, formulas]) => {
    const formula = simplified(formulas.join(" + "), data);
    return { formula, label: formula, damageType };
  });
}

const written = (part) => ({ types: part.types, formula: formulaOf(part) });

function prepareAttack(actor, item, activity, rollData) {
  const { attack, damage } = activity;
  const { system } = item;
  const isWeapon = item.type === "weapon";
  const isEither = system.type?.value === "natural" && system.range?.value;
  activity.validAttackTypes = new Set(
    attack.type.value ? [attack.type.value] : isEither ? ["melee", "ranged"] : [],
  );
  activity.criticalThreshold = attack.critical?.threshold ?? 20;
  attack.type.value ||= RANGES[system.type?.value] ?? "melee";
  attack.type.classification ||= item.type === "spell" ? "spell" : "weapon";

  const isSpell = attack.type.classification === "spell";
  const data = { ...rollData, mod: actor.system.abilities[abilityFor(actor, item, attack)]?.mod ?? 0 };
  const magic = magicOf(system, system.magicalBonus);
  const extra = actor.system.bonuses?.[attack.type.value[0] + (isSpell ? "sak" : "wak")] ?? {};
  const own = [
    attack.bonus,
    ...(attack.flat ? [] : ["@mod", proficiencyWith(actor, item) * data.prof, magic, extra.attack]),
  ];
  const toHit = own.filter(Boolean).join(" + ");

  const parts = damage.parts.map(written);
  const base = isWeapon && damage.includeBase && written(system.damage.base);
  if (base?.formula) {
    const addsMod =
      /\dd\d/.test(base.formula) &&
      !base.formula.includes("@mod") &&
      !(isSpell && system.type.value === "natural");
    parts.unshift({ ...base, formula: [base.formula, addsMod && "@mod", magic].filter(Boolean).join(" + ") });
  }
  if (parts[0])
    parts[0].formula = [parts[0].formula, extra.damage, system.damageBonus].filter(Boolean).join(" + ");
  activity.labels = {
    modifier: String(certainPart(toHit, data)),
    toHit: (simplified(toHit, data) || "0").replace(/^(?!-)/, "+"),
    damage: damageLabels(parts, data),
  };
}

function prepareOther({ system: { abilities, attributes } }, activity, rollData) {
  const dc = activity.save?.dc;
  const ability = abilities[dc?.calculation === "spellcasting" ? attributes.spellcasting : dc?.calculation];
  const data = { ...rollData, mod: ability?.mod ?? 0 };
  if (dc) dc.value = dc.calculation ? 8 + data.prof + data.mod : bonusOf(data, dc.formula);
  const parts = activity.healing ? [activity.healing] : (activity.damage?.parts ?? []);
  if (activity.healing) activity.healing.formula = formulaOf(activity.healing);
  activity.labels = {
    damage: damageLabels(parts.map(written), data),
    ...(dc?.value && { save: `DC ${dc.value}` }),
  };
}

function scaleCantrip({ system: { attributes, details } }, { damage }) {
  const level = details.level || (attributes.spell?.level ?? details.cr);
  for (const part of damage?.parts ?? [])
    if (part.scaling?.mode === "whole")
      part.number += Math.floor((level + 1) / 6) * (part.scaling.number ?? 0);
}

/** Before the actor's own values, which may depend on it. */
export function prepareItem(item) {
  applyEffects(item, enchantmentsOn(item));
  if (item.system.properties) item.system.properties = new Set(item.system.properties);
}

export function prepareActivities(actor, item, rollData) {
  const { system } = item;
  if (!system.activities) return;
  const data = { ...rollData, item: system };
  if (system.uses?.max) system.uses.max = bonusOf(data, system.uses.max);
  const prepared = Object.entries(system.activities).map(([id, source]) => {
    const activity = { ...under(DEFAULTS[source.type] ?? {}, source), labels: {} };
    if (activity.uses?.max) activity.uses.max = bonusOf(data, activity.uses.max);
    if (!actor.system.abilities) return [id, activity];
    if (item.type === "spell" && system.level === 0) scaleCantrip(actor, activity);
    if (activity.type === "attack") prepareAttack(actor, item, activity, data);
    else prepareOther(actor, activity, data);
    return [id, activity];
  });
  system.activities = new Collection(prepared.sort(([, a], [, b]) => (a.sort ?? 0) - (b.sort ?? 0)));
}
