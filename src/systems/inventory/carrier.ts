// What each game system says of a live actor's strength, speed and load.
import type { Band, RulesetId, Scale } from "../../rules/encumbrance/rulesets.js";
import { slowedByAThird } from "../../rules/encumbrance/rulesets.js";
import type { SystemSetting } from "../adapter.js";
import { numberAt, textAt, valueAt } from "../paths.js";
import { sizeOf } from "../size.js";
import { oseCarrier } from "./ose-carrier.js";
import { idOf, isSet, type Holder, type SystemInventory } from "./reader.js";
import type { Changes } from "./writing.js";

export interface Speed {
  /** With no load, and as the sheet shows it now. */
  free: number;
  now: number;
  scale: Scale;
  /** Players keep it up by hand, so it may already allow for their load. */
  isByHand?: boolean;
  /** Where it is stored, how many of that field's units make one, and what else must be set for it to hold. */
  field: { path: string; itemId?: string | undefined; factor?: number; alongWith?: Changes };
}

/** The figures that a game system derives by encumbrance rules of its own. */
interface OwnRules {
  total?: number | undefined;
  /** The system rounds the load to a tenth before it compares. */
  rounds?: boolean;
  /** The limits of each of the kit's rulesets that are this system's. */
  limits?: Partial<Record<RulesetId, (number | undefined)[]>>;
  slowed?: number;
  /** Ready-made, for rules that none of the kit's rulesets describes. */
  bands?: Band[];
  equippedSlots?: number;
}

export interface Carrier {
  /** As a score. */
  strength?: number | undefined;
  size?: string | undefined;
  speed?: Speed | undefined;
  own?: OwnRules | undefined;
}

export type CarrierReader = (actor: Holder, setting: SystemSetting, inventory: SystemInventory) => Carrier;

const FOOT_IN_METRES = 0.3;
const scoreOf = (modifier: number | undefined) => (modifier === undefined ? undefined : 10 + 2 * modifier);

const WALK = "system.attributes.movement.walk";

/** Where a speed is stored now. dnd5e 6 moved its own, and answers to the old path only on a prepared actor. */
export const speedPathOn = (holder: object, path: string): string =>
  path === WALK && valueAt(holder, "_source.system.attributes.movement.speeds")
    ? "system.attributes.movement.speeds.walk"
    : path;

const dnd5e: CarrierReader = (actor) => {
  const at = (path: string) => numberAt(actor, `system.attributes.${path}`);
  const path = speedPathOn(actor, WALK);
  const factor = textAt(actor, "system.attributes.movement.units") === "m" ? FOOT_IN_METRES : 1;
  const statuses = valueAt(actor, "statuses");
  const is = (status: string) => statuses instanceof Set && statuses.has(status);
  const now = (numberAt(actor, path) ?? NaN) / factor;
  const lost = is("heavilyEncumbered") ? 20 : is("encumbered") ? 10 : 0;
  const listed =
    (numberAt(actor, `_source.${path}`) ?? at("movement.fromSpecies.walk") ?? 30 * factor) / factor;
  const free = is("exceedingCarryingCapacity") || (lost && !now) ? listed : now + lost;
  const steps = ["encumbered", "heavilyEncumbered", "maximum"].map((name) =>
    at(`encumbrance.thresholds.${name}`),
  );
  return {
    strength: numberAt(actor, "system.abilities.str.value"),
    size: textAt(actor, "system.traits.size"),
    speed: free >= 0 ? { free, now, scale: "round", field: { path, factor } } : undefined,
    own: {
      total: at("encumbrance.value"),
      rounds: true,
      limits: { "5e": steps.slice(2), "5e-variant": steps },
    },
  };
};

const pf2e: CarrierReader = (actor) => {
  const bulk = (path: string) => numberAt(actor, `inventory.bulk.${path}`);
  const now =
    numberAt(actor, "system.movement.speeds.land.value") ?? numberAt(actor, "system.attributes.speed.total");
  const hasCondition = valueAt(actor, "hasCondition");
  const lost = typeof hasCondition === "function" && hasCondition.call(actor, "encumbered") ? 10 : 0;
  const itemId = idOf([...(actor.items ?? [])].find((item) => textAt(item, "type") === "ancestry"));
  const field = itemId ? { itemId, path: "system.speed" } : { path: "system.attributes.speed.value" };
  // Only whole Bulk counts.
  const limits = [bulk("encumberedAfter"), bulk("max")].map((limit) =>
    limit === undefined ? limit : limit + 0.9,
  );
  return {
    strength: scoreOf(numberAt(actor, "system.abilities.str.mod")),
    size: textAt(actor, "system.traits.size.value"),
    speed: now === undefined ? undefined : { free: now + lost, now, scale: "round", field },
    own: { total: bulk("value.value"), limits: { bulk: limits } },
  };
};

/** D35E saves its total, which can then be out of date, so only pf1's is taken. */
const thirdEdition =
  (isTotalLive: boolean): CarrierReader =>
  (actor) => {
    const at = (path: string) => numberAt(actor, `system.attributes.${path}`);
    const [base = 30, now = base] = [at("speed.land.base"), at("speed.land.total")];
    const limits = ["light", "medium", "heavy", "carry"].map((level) => at(`encumbrance.levels.${level}`));
    const carried = at("encumbrance.carriedWeight");
    const isPast = (level: number) => (carried ?? 0) > (limits[level] ?? Infinity);
    // Armour slows as a load does, and the two do not add up.
    const isArmoured = [...(actor.items ?? [])].some(
      (item) =>
        isSet(item, "equipped") && /(medium|heavy)Armor/.test(textAt(item, "system.equipmentSubtype") ?? ""),
    );
    const slowed = isPast(2) ? slowedByAThird(base) : isPast(0) || isArmoured ? now : slowedByAThird(now);
    const unhindered = at("speed.land.unhindered") ?? Math.max(base, now);
    const free = isArmoured ? slowed : isPast(0) ? unhindered : now;
    return {
      strength:
        numberAt(actor, "system.abilities.str.total") ?? numberAt(actor, "system.abilities.str.value"),
      size: sizeOf(valueAt(actor, "system")),
      speed: { free, now, scale: "round", field: { path: "system.attributes.speed.land.base" } },
      own: { total: isTotalLive ? carried : undefined, limits: { d20: limits }, slowed },
    };
  };

const swordsWizardry: CarrierReader = (actor) => {
  const path = "system.moveRate.value";
  // A monster's can be text, such as "18 (fly 24)".
  const now = parseFloat(String(valueAt(actor, path)));
  return {
    strength: numberAt(actor, "system.abilities.str.value"),
    speed:
      now >= 0
        ? { free: now, now, scale: "move", isByHand: actor.type === "character", field: { path } }
        : undefined,
  };
};

const age: CarrierReader = (actor) => {
  const now = (numberAt(actor, "system.speed.total") ?? NaN) * 3;
  return {
    strength: scoreOf(numberAt(actor, "system.abilities.str.total")),
    speed:
      now >= 0
        ? { free: now, now, scale: "round", field: { path: "system.speed.base", factor: 1 / 3 } }
        : undefined,
  };
};

const anyOther: CarrierReader = (actor) => ({
  strength: ["attributes.str", "attributes.strength", "abilities.str"]
    .map((path) => numberAt(actor, `system.${path}.value`))
    .find((score) => score !== undefined),
});

const READERS = new Map([
  ["dnd5e", dnd5e],
  ["pf2e", pf2e],
  ["pf1", thirdEdition(true)],
  ["D35E", thirdEdition(false)],
  ["ose", oseCarrier],
  ["ose-dev", oseCarrier],
  ["swords-wizardry", swordsWizardry],
  ["age-system", age],
]);

export const readCarrier = (systemId: string, ...given: Parameters<CarrierReader>): Carrier =>
  (READERS.get(systemId) ?? anyOther)(...given);

/** The ruleset that is a game system's own, and whether the system itself slows those who carry too much. */
export function nativeRules(systemId: string, setting: SystemSetting): { id: RulesetId; isApplied: boolean } {
  if (systemId === "dnd5e") {
    const rule = setting("encumbrance") ?? "none";
    return { id: rule === "variant" ? "5e-variant" : "5e", isApplied: rule !== "none" };
  }
  const id = ({ pf2e: "bulk", pf1: "d20", D35E: "d20", ose: "bx", "ose-dev": "bx" } as const)[systemId];
  return { id: id ?? "swords-wizardry", isApplied: id !== undefined };
}
