// What a hero does to units on their turn: a blow, an area effect or a rally.
import { rollable, rollInPerson } from "../../foundry/dice.js";
import type { Page } from "../../foundry/pages/types.js";
import { ask, requireReferee } from "../../foundry/referee/ask.js";
import type { Interaction } from "../../foundry/views/view.js";
import { counting, t } from "../../foundry/words.js";
import { wholeNumber } from "../../rules/checked.js";
import { readWholeNumber } from "../../rules/numbers.js";
import { Refusal } from "../../rules/refusal.js";
import { required, teamOf, unitAt } from "../../rules/war/battle.js";
import { AREAS, canBeRallied, rally, SHAPES } from "../../rules/war/heroes.js";
import { blast, blow, rallyUnit } from "./actions.js";
import { choicesOf, fitted, readNumber } from "./fields.js";
import { conditionOf } from "./map.js";
import { checkText, enemiesNear, rollD20 } from "./orders.js";
import { storedIn } from "./record.js";
import { localOf, sightOf, type Actions, type Sight } from "./sight.js";

const OFFERED = 30;

/** The context of the `war/deeds` partial. */
export function deedsOf(sight: Sight, id: number) {
  const { battle, field, units, local } = sight;
  const hero = battle.heroes[id]!;
  const own = field.unit(hero.unit);
  const seen = battle.units.filter((unit) => units.get(unit.id)?.isOnField);
  const foes = own
    ? enemiesNear(sight, own, OFFERED).map(({ enemy }) => enemy)
    : seen.filter((unit) => teamOf(battle, unit) !== teamOf(battle, hero));
  const wavering = seen.filter((unit) => canBeRallied(battle, hero, unit));
  // Whichever unit is picked on the map is always on offer, and chosen.
  const offer = (some: typeof seen, picked = some.find((unit) => unit.id === local.unit)) =>
    choicesOf(
      [...some.slice(0, OFFERED), ...(picked ? [picked] : [])].map(({ id }) => [
        id,
        `${units.get(id)!.name} (${conditionOf(units.get(id)!)})`,
      ]),
      picked?.id,
    );
  return {
    hero: id,
    name: hero.name,
    foes: offer(
      foes,
      seen.find((unit) => unit.id === local.unit && teamOf(battle, unit) !== teamOf(battle, hero)),
    ),
    wavering: offer(wavering),
    whyNoRally: hero.triedRally ? t("Refusal.war.rallied") : undefined,
    shapes: choicesOf(
      SHAPES.map((shape) => [shape, t(`War.shape.${shape}`)]),
      "burst",
    ),
    result: local.lastDeed?.hero === id ? local.lastDeed.text : undefined,
  };
}

async function damageOf(typed: string): Promise<number> {
  if (!typed.trim()) throw new Refusal("war.noDamage");
  requireReferee();
  return Math.max(
    0,
    readWholeNumber(typed) ?? (await rollInPerson((roller) => roller(rollable(typed)))).total,
  );
}

export function deedActions(page: Page): Actions {
  const local = localOf(page);
  const felledBy = (hero: number) => storedIn(page).fields.heroes[hero]?.felled ?? 0;

  async function strike(on: Interaction, send: (deed: typeof blow.input) => Promise<void>): Promise<void> {
    const hero = Number(on.data.hero);
    const unit = Number(on.field(`foe-${hero}`));
    const { name } = required(sightOf(page).units.get(unit));
    const damage = await damageOf(on.field(`damage-${hero}`));
    const before = felledBy(hero);
    await send({ page: page.uuid, hero, unit, damage, kinds: on.field(`kinds-${hero}`) });
    local.lastDeed = { hero, text: counting("War.deeds.result", felledBy(hero) - before, { damage, name }) };
  }

  return {
    blow: (on) => strike(on, (deed) => ask(blow, deed)),
    blast(on) {
      const whole = (name: string, least: number, most: number) => {
        const label = t(`War.deeds.${name}`);
        return fitted(
          wholeNumber(least, most),
          readNumber(on.field(`${name}-${on.data.hero}`), label),
          label,
        );
      };
      const shape = SHAPES.find((one) => one === on.field(`shape-${on.data.hero}`)) ?? "burst";
      const squares = Math.max(1, Math.round(AREAS[shape](whole("feet", 1, 5000))));
      const [difficulty, negates] = [whole("difficulty", 0, 100), on.field(`negates-${on.data.hero}`) !== ""];
      return strike(on, (deed) => ask(blast, { ...deed, squares, difficulty, negates }));
    },
    async rally({ data, field: read }) {
      const [hero, unit, roll] = [Number(data.hero), Number(read(`friend-${data.hero}`)), await rollD20()];
      // Tried first on this browser's copy, to have the sum to show.
      const { field, battle } = sightOf(page);
      const test = rally(field, hero, unitAt(battle, unit), roll);
      await ask(rallyUnit, { page: page.uuid, hero, unit, roll });
      local.lastDeed = {
        hero,
        text: t(test.total >= test.difficulty ? "War.deeds.rallies" : "War.deeds.fails", {
          check: checkText(test),
        }),
      };
    },
  };
}
