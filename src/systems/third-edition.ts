import type { Adapter, HitPoints, LiveActor } from "./adapter.js";
import { attackTraits, type Attack } from "./attacks.js";
import type { Character } from "./character.js";
import { numberAt, textAt, valueAt } from "./paths.js";
import { abilities, hitPointsLeft, ifTrained, plus, reading, supplied, type Found } from "./readings.js";
import { plainDice } from "./sheet-dice.js";
import { SIZES } from "./size.js";

/** One way of attacking. Neither pf1 nor D35E keeps its total: they add up the parts as they roll. */
export interface Action {
  item: object;
  /** What holds `ability` and `attackBonus`. */
  data: unknown;
  use: Attack["use"];
  formulas: (string | undefined)[];
  /** How many times the ability modifier counts for damage. */
  multiplier: number;
  penalty?: number;
}

/** Where pf1 and D35E differ. The rest of their sheets agree. */
export interface ThirdEditionSheet {
  size: string | undefined;
  /** Base attack, less what hampers every attack. */
  baseAttack: number | undefined;
  agility: Found["agility"];
  actions: Action[];
}

const SIZE_TO_HIT = [8, 4, 2, 1, 0, -1, -2, -4, -8];
const MEDIUM = SIZES.indexOf("med");
const DICE = "1 1d2 1d3 1d4 1d6 1d8 1d10 2d6 2d8 3d6 3d8 4d6 4d8 6d6 6d8 8d6 8d8 12d6".split(" ");

/** What `sizeRoll` makes of a Medium creature's dice. They shrink by a step a size, and past a d6 grow by two. */
function resized(dice: string, size: number): string {
  let step = DICE.indexOf({ "2d4": "1d8", "1d12": "2d6" }[dice] ?? dice);
  if (step < 0 || size === MEDIUM) return dice;
  for (let at = MEDIUM; at < size; at++) step += step <= DICE.indexOf("1d6") ? 1 : 2;
  return DICE[Math.max(0, step - Math.max(0, MEDIUM - size))] ?? dice;
}

function readerOf(actor: LiveActor, sheet: ThirdEditionSheet) {
  const at = (path: string) => numberAt(actor.system, path);
  const modifier = (key: string | undefined) => at(`abilities.${key}.mod`);
  const size = SIZES.indexOf(SIZES.find((name) => name === sheet.size) ?? "med");
  const toHit = (range: string, ability: string | undefined) =>
    plus(
      sheet.baseAttack,
      modifier(ability),
      SIZE_TO_HIT[size],
      ...["general", "weapon", range].map((key) => at(`attributes.attack.${key}`)),
    );

  return { at, modifier, size, toHit };
}

function attacksOf(actor: LiveActor, sheet: ThirdEditionSheet): Attack[] {
  const { at, modifier, size, toHit } = readerOf(actor, sheet);
  return sheet.actions.map(({ item, data, use, formulas, multiplier, penalty }): Attack => {
    const enhancement = numberAt(data, "enh.value") ?? numberAt(item, "system.enh") ?? 0;
    const quality = enhancement || Number(valueAt(item, "system.masterwork") === true);
    const ability = Math.min(
      modifier(textAt(data, "ability.damage")) ?? 0,
      numberAt(data, "ability.max") ?? Infinity,
    );
    const dice = formulas
      .join(" + ")
      .replace(/sizeRoll\((\d+), *(\d+)[^()]*\)/g, (_, count, sides) => resized(`${count}d${sides}`, size));
    const extra = [
      "general",
      "weapon",
      use === "shot" ? "ranged" : use,
      use === "melee" ? "meleeAll" : "rangedAll",
    ].map((key) => at(`attributes.damage.${key}`));
    return {
      name: textAt(item, "name") ?? "",
      use,
      bonus: plus(
        toHit(use === "melee" ? use : "ranged", textAt(data, "ability.attack")),
        use === "thrown" ? at("attributes.attack.thrown") : 0,
        quality,
        numberAt(data, "attackBonus"),
        penalty,
      ),
      damage: plainDice(
        dice,
        plus(ability < 0 ? ability : Math.floor(ability * multiplier), enhancement, ...extra),
      ),
    };
  });
}

function traitsOf(actor: LiveActor, sheet: ThirdEditionSheet, hitPoints: HitPoints): Character["traits"] {
  const { at, modifier, toHit } = readerOf(actor, sheet);
  const scores = abilities(modifier);
  return supplied({
    ...scores,
    ...attackTraits(attacksOf(actor, sheet), {
      melee: reading("meleeAttack", toHit("melee", "str")),
      throwing: reading("baseAttack", sheet.baseAttack),
      archery: reading("rangedAttack", toHit("ranged", "dex")),
      strikeBonus: modifier("str"),
      shotBonus: scores.dexterity && 0,
    }),
    agility: sheet.agility ?? scores.dexterity,
    might: scores.strength,
    fastDraw: reading("initiative", at("attributes.init.total")),
    intimidate: ifTrained("intimidate", at("skills.int.mod"), (at("skills.int.rank") ?? 0) > 0),
    willpower: reading("willSave", at("attributes.savingThrows.will.total")),
    defence: reading("armourClass", at("attributes.ac.normal.total")),
    hp: hitPointsLeft(actor, hitPoints),
  });
}

/** `floor` is the lowest that the system lets hit points go. */
export function thirdEdition(
  id: string,
  floor: number,
  sheetOf: (actor: LiveActor) => ThirdEditionSheet,
): Adapter {
  const path = "system.attributes.hp";
  const hitPoints = { value: `${path}.value`, max: `${path}.max`, temporary: `${path}.temp`, floor };
  return {
    ids: [id],
    family: "d20",
    testDice: "1d20",
    hitPoints,
    traitsOf: (actor) => traitsOf(actor, sheetOf(actor), hitPoints),
    attacksOf: (actor) => attacksOf(actor, sheetOf(actor)),
  };
}
