// A round and a battle in words.
import { counting, formatted, listed, t } from "../../foundry/words.js";
import { sum } from "../../rules/numbers.js";
import { entriesOf, type Battle } from "../../rules/war/battle.js";

/** The gravest first, since a side's line has room for only a few. */
const EVENTS = ["destroyed", "collapsed", "gone", "routed", "shaken", "recovered", "charged"];
const MOST_EVENTS = 4;

export function outcomeText({ outcome, sides, units, round }: Battle): string {
  const allies = entriesOf(sides).filter(([, { team }]) => team === outcome?.team);
  // One that never came out of hiding stays a secret, unless it won alone.
  const seen = allies.filter(([id]) => units.some(({ side, hidden }) => side === id && !hidden));
  const winners = (seen.length ? seen : allies).map(([, { name }]) => name);
  return counting(`War.outcome.${outcome?.how}`, round, { winners: listed(winners) });
}

export interface StoryLine {
  /** What anybody may read. */
  text: string;
  /** The same with numbers, for those who know this side's. */
  exact?: string | undefined;
  side?: number;
}

function sideLine(battle: Battle, side: number, name: string): StoryLine {
  const { lastNews, troops, strength } = battle;
  const about = (kind: string) =>
    entriesOf(troops).map(([id, troop]) => ({
      troop: troop.name,
      count: lastNews[`${kind}:${side}:${id}`] ?? 0,
    }));
  const events = EVENTS.flatMap((kind) =>
    about(kind).flatMap(({ troop, count }) =>
      count ? [counting(`War.news.${kind}`, count, { troop })] : [],
    ),
  );
  const rest = [...events.slice(0, MOST_EVENTS), ...(lastNews[`broke:${side}`] ? [t("War.news.broke")] : [])];
  const fell = Math.max(0, sum(about("fell").map(({ count }) => count)));
  const share = fell / (strength.at(-2)?.[side] || 1);
  const losses = fell === 0 ? "none" : share < 0.05 ? "light" : share < 0.15 ? "heavy" : "terrible";
  return {
    side,
    text: [t(`War.news.losses.${losses}`, { name }), ...rest].join(" "),
    exact: fell
      ? [counting("War.news.fell", fell, { name, soldiers: formatted(fell) }), ...rest].join(" ")
      : undefined,
  };
}

/** The round that has just ended or, before the first, who faces whom. */
export function storyOf(battle: Battle): StoryLine[] {
  const seen = new Set(battle.units.flatMap(({ side, hidden }) => (hidden ? [] : [side])));
  const sides = entriesOf(battle.sides).filter(([id]) => seen.has(id));
  if (battle.strength.length === 1)
    return [{ text: t("War.news.begins", { sides: listed(sides.map(([, { name }]) => name)) }) }];
  const deeds = entriesOf(battle.heroes).flatMap(([id, { name, hidden }]) =>
    ["felled", "rallied"].flatMap((kind) => {
      const count = battle.lastNews[`${kind}:${id}`];
      return count && !hidden ? [counting(`War.news.${kind}`, count, { name })] : [];
    }),
  );
  return [
    ...sides
      .filter(([id, { broken }]) => !broken || battle.lastNews[`broke:${id}`])
      .map(([id, { name }]) => sideLine(battle, id, name)),
    ...(deeds.length ? [{ text: deeds.join(" ") }] : []),
    ...(battle.outcome ? [{ text: outcomeText(battle) }] : []),
  ];
}
