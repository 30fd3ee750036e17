// What each game system derives of load and speed, written apart from the kit's own sums. Evidence:
//   dnd5e  module/data/actor/templates/attributes.mjs, module/data/item/container.mjs, `updateEncumbrance`
//   pf2e   src/module/actor/inventory/bulk.ts, src/module/item/container/document.ts (sizes and ammunition left out)
//   pf1    `_computeEncumbrance` in module/documents/actor/actor-pf.mjs, module/documents/item/item-container.mjs
//   D35E   module/actor/update/actorUpdater.js, which saves its figures where this derives them
//   ose    src/module/actor/data-model-classes/data-model-character-{encumbrance*,move}.ts
import { total } from "./support.js";

const tenth = (n) => Math.round(n * 10) / 10;
const coinCount = (currency = {}) => total(Object.values(currency), (count) => count);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

const POUNDS = { lb: 1, kg: 2.5, tn: 2000, Mg: 2500 };

function dnd5e(actor, setting) {
  const { attributes, abilities, currency, traits } = actor.system;
  if (!abilities) return;
  const metric = setting("metricWeightUnits");
  const isVehicle = actor.type === "vehicle";
  const unit = metric ? POUNDS.kg : 1;
  const inUnits = (weight) => (weight?.value * (POUNDS[weight?.units] ?? 1)) / unit;
  const coins = (purse) => (setting("currencyWeight") ? coinCount(purse) / (metric ? 110 : 50) : 0);
  const contents = groupBy(actor.items, ({ system }) =>
    actor.items.has(system.container) ? system.container : null,
  );
  const weigh = ({ id, type, system }) => {
    const own = inUnits(system.weight);
    if (type !== "container") return own * system.quantity;
    // The weight of a container's coins is taken to be in the container's units, whatever the world's are.
    return system.properties.has("weightlessContents")
      ? own
      : own +
          inUnits({ ...system.weight, value: coins(system.currency) }) +
          total(contents.get(id) ?? [], weigh);
  };
  const value = tenth(total(contents.get(null) ?? [], weigh) + coins(currency));
  const sizes = { tiny: 0.5, sm: 1, med: 1, lg: 2, huge: 4, grg: 8 };
  const size = Math.min(
    Object.keys(sizes).indexOf(traits.size) + (actor.flags?.dnd5e?.powerfulBuild ? 1 : 0),
    5,
  );
  const step = abilities.str.value * (metric ? 2.5 : 5) * Object.values(sizes)[size];
  const limit = (steps) => (isVehicle ? tenth(inUnits(attributes.capacity.cargo)) || Infinity : steps * step);
  const thresholds = { encumbered: limit(1), heavilyEncumbered: limit(2), maximum: limit(3) };
  attributes.encumbrance = { value, thresholds, max: thresholds.maximum };

  const rule = setting("encumbrance");
  const statuses = Object.entries({
    exceedingCarryingCapacity: rule !== "none" && value > thresholds.maximum,
    heavilyEncumbered: rule === "variant" && value > thresholds.heavilyEncumbered,
    encumbered: rule === "variant" && value > thresholds.encumbered,
  }).flatMap(([status, holds]) => (holds ? [status] : []));
  for (const status of statuses) actor.statuses.add(status);
  const { movement } = attributes;
  const pace = movement.units === "m" ? 1.5 : 5;
  movement.walk = Math.max(
    0,
    movement.walk - 2 * pace * statuses.filter((one) => /cumbered/.test(one)).length,
  );
  if (statuses.includes("exceedingCarryingCapacity")) movement.walk = Math.min(movement.walk, pace);
}

function pf2e(actor, setting) {
  if (!actor.system.abilities) return;
  const contents = groupBy(actor.items, ({ system }) =>
    actor.items.has(system.containerId) ? system.containerId : null,
  );
  const bulkOf = (items = []) => {
    const [coin, other] = [true, false].map((is) =>
      items.filter(({ system }) => (system.category === "coin") === is),
    );
    return tenth(Math.floor(total(coin, ({ system }) => system.quantity) / 1000) + total(other, one));
  };
  const one = ({ id, type, system: { bulk, quantity, equipped } }) => {
    if (type === "armor" && !equipped.inSlot) return (bulk.value >= 1 ? bulk.value + 1 : 1) * quantity;
    if (type !== "backpack") return bulk?.value * quantity;
    const inside = bulkOf(contents.get(id));
    const ignored = Math.floor(inside) > bulk.capacity ? 0 : bulk.ignored;
    return (equipped.inSlot ? bulk.value : bulk.heldOrStowed) + Math.max(0, inside - ignored);
  };
  const value = bulkOf(contents.get(null));
  const { mod } = actor.system.abilities.str;
  const isEncumbered = Math.floor(value) > 5 + mod;
  actor.inventory = { bulk: { value: { value }, encumberedAfter: 5 + mod, max: 10 + mod, isEncumbered } };
  const isSlowed = isEncumbered && setting("automation.encumbrance");
  actor.hasCondition = (slug) => slug === "encumbered" && isSlowed;
  const base =
    actor.system.attributes.speed?.value ??
    actor.items.find(({ type }) => type === "ancestry")?.system.speed ??
    25;
  actor.system.movement = { speeds: { land: { value: isSlowed ? Math.max(5, base - 10) : base } } };
}

const HEAVY = [
  0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 115, 130, 150, 175, 200, 230, 260, 300, 350, 400, 460, 520,
];

function thirdEdition({ system: { abilities, attributes, traits }, items }, carriedWeight) {
  const size = traits.size.base ?? traits.size;
  const heavy = Math.floor(HEAVY[abilities.str.total] * ({ sm: 0.75, lg: 2 }[size] ?? 1));
  const levels = {
    light: Math.floor(heavy / 3),
    medium: Math.floor((heavy / 3) * 2),
    heavy,
    carry: 2 * heavy,
  };
  const level = (carriedWeight > levels.light) + (carriedWeight > levels.medium);
  attributes.encumbrance = { carriedWeight: tenth(carriedWeight), levels, level };
  const { land } = attributes.speed;
  const isArmoured = items.some(
    ({ system }) => system.equipped && /(medium|heavy)Armor/.test(system.equipmentSubtype),
  );
  const free = land.unhindered ?? land.base;
  land.total = level || isArmoured ? free - Math.floor(free / 15) * 5 : free;
  return levels;
}

function pf1(actor, setting) {
  if (!actor.system.abilities) return;
  const coins = ({ currency }) => coinCount(currency) / (setting("coinWeight") || Infinity);
  const weigh = ({ type, system }) => {
    const scale = (/weapon|equipment/.test(type) && { sm: 0.5, lg: 2 }[system.size]) || 1;
    const { percent = 0, value = 0 } = system.weight?.reduction ?? {};
    const inside = (total(Object.values(system.items ?? {}), weigh) + coins(system)) * (1 - percent / 100);
    return system.weight?.value * scale * (system.quantity ?? 1) + Math.max(0, inside - value);
  };
  thirdEdition(
    actor,
    total(
      actor.items.filter(({ system }) => system.carried),
      weigh,
    ) + coins(actor.system),
  );
}

function D35E(actor) {
  if (!actor.system.abilities?.str) return;
  const counted = actor.items.filter(({ system }) => system.carried && !system.containerWeightless);
  const weight =
    total(counted, ({ system }) => system.weight * system.quantity) + coinCount(actor.system.currency) / 50;
  const { heavy } = thirdEdition(actor, weight);
  if (weight > heavy) actor.system.attributes.speed.land.total = weight > 2 * heavy ? 0 : 5;
}

const over = (value, steps) => steps.filter((step) => value > step).length;

function oseSlots(goods) {
  const isMoney = ({ name, system }) => system.treasure && /^[cseg]p$/i.test(name);
  const slots = ({ type, system }) =>
    /weapon|armor/.test(type) ? system.itemslots : Math.ceil(system.itemslots * system.quantity.value);
  const others = goods.filter((item) => !isMoney(item));
  const equipped = total(others, (item) => item.system.equipped && slots(item));
  const money = Math.ceil(total(goods.filter(isMoney), ({ system }) => system.quantity.value) / 100);
  const packed = total(others, (item) => !item.system.equipped && slots(item)) + money;
  const [worn, stowed] = [over(equipped, [3, 5, 7, 9]), over(packed, [10, 12, 14, 16])];
  const isWorn = worn || stowed ? worn >= stowed : equipped >= packed;
  return {
    value: isWorn ? equipped : packed,
    step: Math.max(worn, stowed),
    max: isWorn ? 9 : 16,
    packedValue: packed,
    equippedValue: equipped,
  };
}

function ose({ type, system, items }, setting) {
  if (type !== "character") return;
  const variant = setting("encumbranceOption");
  const { max } = system.encumbrance;
  const goods = items.filter((item) => /item|weapon|armor|container/.test(item.type));
  const stacks = (test) =>
    total(
      goods,
      ({ type, system }) => type === "item" && test(system) && system.weight * system.quantity.value,
    );
  const treasure = stacks((item) => item.treasure);
  const arms = total(goods, (item) => item.type !== "item" && item.system.weight);
  const hasGear = goods.some((item) => item.type === "item" && !item.system.treasure);
  const value =
    { basic: treasure, detailed: treasure + arms + 80 * hasGear, complete: stacks(() => true) + arms }[
      variant
    ] ?? 0;
  const armour = Math.max(
    0,
    ...goods.map(({ system }) => (system.equipped && { light: 1, heavy: 2 }[system.type]) || 0),
  );
  const basicStep = value > max ? 4 : armour + (value >= setting("significantTreasure"));
  const { step, ...figures } =
    variant === "itembased"
      ? oseSlots(goods)
      : { value, max, step: variant === "basic" ? basicStep : over(value / max, [0.25, 0.375, 0.5, 1]) };
  system.encumbrance = { ...figures, variant };
  if (system.config.movementAuto) system.movement.base *= 1 - step / 4;
}

const DERIVE = { dnd5e, pf2e, pf1, D35E, ose };
const SETTINGS = { pf2e: { "automation.encumbrance": true }, ose: { encumbranceItemStrengthMod: false } };

export const withEncumbrance = (system) => ({
  ...system,
  settings: { ...SETTINGS[system.id], ...system.settings },
  prepare(actor, setting) {
    system.prepare(actor, setting);
    DERIVE[system.id]?.(actor, setting);
  },
});

const thirdEditionFigures = ({ system: { attributes } }) => ({
  load: attributes?.encumbrance?.carriedWeight,
  speed: attributes?.speed?.land.total,
});

/** What each system's own sheet shows. */
export const OWN_FIGURES = {
  dnd5e: ({ system: { attributes } }) => ({
    load: attributes?.encumbrance?.value,
    speed: attributes?.movement.walk,
  }),
  pf2e: ({ inventory, system }) => ({
    load: inventory?.bulk.value.value,
    speed: system.movement?.speeds.land.value,
  }),
  pf1: thirdEditionFigures,
  D35E: thirdEditionFigures,
  ose: ({ system }) => ({ load: system.encumbrance?.value, speed: system.movement.base }),
  "swords-wizardry": ({ system }) => ({ speed: system.moveRate?.value }),
  "age-system": ({ system }) => ({ speed: system.speed?.total }),
};
