// An actor as a troop type: the best reading of its sheet, for the GM to correct.
import { clamp, bestOf, range } from "../rules/numbers.js";
import type { Criticals } from "../rules/war/damage.js";
import type { Routine, TroopInput } from "../rules/war/troop.js";
import type { LiveActor, SystemSetting } from "./game-system.js";
import type { Attack } from "./attacks.js";
import { gameSystem } from "./index.js";
import { numberAt, textAt, valueAt } from "./paths.js";
import { listOf } from "./readings.js";
import { plainDice, roughMean } from "./sheet-dice.js";
import { sizeOf } from "./size.js";

const CRITICALS: Record<string, Criticals> = { dnd5e: "extraDice", pf2e: "margin" };

export const criticalsOf = (systemId: string): Criticals =>
  CRITICALS[systemId] ?? ((gameSystem(systemId)?.family ?? "d20") === "d20" ? "confirmed" : "none");

const SPACES: Record<string, number> = { fine: 1, dim: 1, tiny: 3, lg: 10, huge: 15, grg: 20, col: 30 };
const TIMES = ["once", "twice", "thrice"];
const NUMBERS = ["one", "two", "three", "four", "five", "six"];
const FEET_IN = { m: 10 / 3, ft: 1 };

/** The first number above 0. Systems keep the same thing in different places, and no two of these places clash. */
const firstAt = (root: unknown, ...paths: string[]) =>
  paths.map((path) => numberAt(root, path)).find((value) => value !== undefined && value > 0);

const feet = (length: number | undefined, units: string | undefined) =>
  length && Math.round(length * FEET_IN[units === "m" ? "m" : "ft"]);

function speedOf(systemId: string, { system }: LiveActor): number | undefined {
  const family = gameSystem(systemId)?.family;
  if (family === "age") return (firstAt(system, "speed.total") ?? 10) * 3;
  // Old-school sheets give a normal pace as 120 or as 12, where later games say 30 feet.
  const rate = /\d+/.exec(String(valueAt(system, "moveRate.value") ?? ""))?.[0];
  if (family === "oldSchool")
    return Math.round((firstAt(system, "movement.base") ?? Number(rate ?? 12) * 10) / 4);
  const paths = [
    "attributes.movement.speeds.walk",
    "attributes.movement.walk",
    "attributes.speed.land.total",
    "movement.speeds.land.value",
    "attributes.speed.value",
  ];
  return feet(firstAt(system, ...paths), textAt(system, "attributes.movement.units"));
}

/** What each attack of a full attack adds to the first one's bonus. */
function sequenceOf(systemId: string, actor: LiveActor, item: unknown, isMelee: boolean): number[] {
  const traits = listOf(valueAt(item, "system.traits.value"));
  if (systemId === "pf2e") return [0, traits.includes("agile") ? -4 : -5];
  const base = firstAt(actor.system, "attributes.bab.total");
  if (base) return range(0, Math.min(3, Math.ceil(base / 5) - 1)).map((n) => 0 - 5 * n);
  const multiattack = [...actor.items].find((feat) => /^multiattack/i.test(textAt(feat, "name") ?? ""));
  const words = (textAt(multiattack, "system.description.value") ?? "").toLowerCase().split(/\W+/);
  const said = words.map((word) => Math.max(NUMBERS.indexOf(word), TIMES.indexOf(word)) + 1).find(Boolean);
  const times = firstAt(item, "system.counter.max") ?? (isMelee || !words.includes("melee") ? said : 1) ?? 1;
  return range(1, Math.min(8, times)).map(() => 0);
}

/** The item behind an attack and, on pf1, the action within it. */
function sourcesOf(actor: LiveActor, { name, use }: Attack): { item: unknown; data: unknown } {
  const named = [...actor.items].filter((item) => textAt(item, "name") === name);
  const item = named.find((one) => ["attack", "melee"].includes(textAt(one, "type") ?? "")) ?? named[0];
  const type = { melee: "mwak", thrown: "twak", shot: "rwak" }[use];
  const action = listOf(valueAt(item, "system.actions")).find((one) => textAt(one, "actionType") === type);
  return { item, data: action ?? valueAt(item, "system") };
}

const wordsAt = (root: unknown, path: string) =>
  listOf(valueAt(root, path)).filter((word) => typeof word === "string");

function routineOf(systemId: string, actor: LiveActor, attack: Attack): Routine {
  const { item, data } = sourcesOf(actor, attack);
  const rolls = Object.values(valueAt(data, "damageRolls") ?? {}).flatMap(
    (roll) => textAt(roll, "damageType") ?? [],
  );
  return {
    name: attack.name.slice(0, 60),
    bonuses: sequenceOf(systemId, actor, item, attack.use === "melee").map((step) =>
      clamp((attack.bonus ?? 0) + step, -50, 100),
    ),
    damages: [attack.damage ?? "1d6"],
    threat: clamp(firstAt(data, "ability.critRange") ?? 20, 2, 20),
    multiplier: clamp(firstAt(data, "ability.critMult") ?? 2, 1, 6),
    kinds: [...wordsAt(data, "damage.base.types"), ...wordsAt(data, "damage.parts.0.types"), ...rolls].join(
      ", ",
    ),
  };
}

function rangedOf(systemId: string, actor: LiveActor, attack: Attack): TroopInput["ranged"] {
  const { data } = sourcesOf(actor, attack);
  const traits = [...wordsAt(data, "traits.value"), ...wordsAt(data, "properties")].join(" ");
  const listed =
    firstAt(data, "range.increment", "range.value", "range.short", "range") ??
    Number(/thrown-(\d+)/.exec(traits)?.[1]);
  const thrown = attack.use === "thrown";
  return {
    ...routineOf(systemId, actor, attack),
    increment: clamp(feet(listed, textAt(data, "range.units")) || (thrown ? 20 : 60), 5, 1000),
    thrown,
    reload: /\b(lod|reload-[1-9])/.test(traits) || /crossbow|musket|arquebus/i.test(attack.name),
  };
}

function abilitiesOf(actor: LiveActor): Partial<TroopInput> {
  const { system } = actor;
  const typesAt = (path: string) =>
    listOf(valueAt(system, path)).flatMap((entry) => textAt(entry, "type") ?? []);
  const [reduction] = [...actor.items].flatMap((item) => listOf(valueAt(item, "system.damageReduction")));
  // pf1 lists it on the actor, where dnd5e has the kinds of damage that it resists.
  const listed = valueAt(system, "traits.dr.value.0");
  const flies = firstAt(
    system,
    "attributes.movement.speeds.fly",
    "attributes.movement.fly",
    "attributes.speed.fly.total",
    "movement.speeds.fly.value",
  );
  return {
    dr: clamp(Math.round(numberAt(reduction, "0") ?? numberAt(listed, "amount") ?? 0), 0, 100),
    bypass: textAt(reduction, "1") ?? wordsAt(listed, "types").filter(Boolean).join(", "),
    resists: [...wordsAt(system, "traits.dr.value"), ...typesAt("attributes.resistances")]
      .join(", ")
      .slice(0, 200),
    immune: [
      ...wordsAt(system, "traits.di.value"),
      ...wordsAt(system, "traits.di.total"),
      ...typesAt("attributes.immunities"),
    ]
      .join(", ")
      .slice(0, 200),
    mindless:
      wordsAt(system, "traits.value").includes("mindless") ||
      [0, null].some((none) => valueAt(system, "abilities.int.value") === none),
    flight: flies !== undefined,
  };
}

/** The values that the kit has for any actor, from its sheet, the GM's mapping or a stand-in. */
export interface Basics {
  hp: number;
  ac: number;
  initiative: number;
  melee: Attack;
}

export function readTroop(
  systemId: string,
  actor: LiveActor,
  basics: Basics,
  setting: SystemSetting,
): Omit<TroopInput, "name"> {
  const adapter = gameSystem(systemId);
  const { system } = actor;
  const attacks = adapter.attacksOf?.(actor, setting) ?? [];
  // Each point to hit is worth about a tenth of the damage.
  const best = (use: Attack["use"]) =>
    bestOf(
      attacks.filter((attack) => attack.use === use && attack.bonus !== undefined && attack.damage),
      ({ bonus = 0, damage }) => (10 + bonus) * roughMean(damage),
    );
  const ranged = best("shot") ?? best("thrown");
  const hitDice = Math.floor(roughMean(plainDice(textAt(system, "attributes.hp.formula"))));
  const most = firstAt(actor, adapter.hitPoints?.max ?? "system.health.max");
  const saves = [
    "system.abilities.dex.save.value",
    "system.attributes.savingThrows.ref.total",
    "saves.reflex.mod",
  ];
  return {
    hp: clamp(Math.round(most ?? (hitDice || basics.hp)), 1, 2000),
    ac: clamp(basics.ac, -20, 100),
    initiative: adapter?.family === "oldSchool" ? 0 : clamp(basics.initiative, -20, 40),
    speed: clamp(speedOf(systemId, actor) ?? 30, 0, 300),
    space: SPACES[sizeOf(system) ?? ""] ?? 5,
    save: clamp(
      saves.map((path) => numberAt(actor, path)).find((bonus) => bonus !== undefined) ?? 0,
      -20,
      60,
    ),
    melee: routineOf(systemId, actor, best("melee") ?? basics.melee),
    ranged: ranged ? rangedOf(systemId, actor, ranged) : null,
    ...abilitiesOf(actor),
  };
}
