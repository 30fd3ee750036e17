// The largest games that the budget for a move covers, as a macro would set them up.
import { seeded } from "../../dist/rules.js";

const STYLES = ["novice", "cautious", "reckless", "master"];

/** Names that share nothing, since like ones would compress better. */
function namer() {
  const random = seeded(5);
  const word = () =>
    Array.from({ length: 11 }, () => "abcdefghijklmnopqrstuvwxyzéø"[Math.floor(random() * 28)]).join("");
  return () => `${word()} ${word()}`;
}

/** 100 entrants in the longest game that its rules allow. The GM plays the first by hand. */
export function crowdedContest(contest) {
  const name = namer();
  const values = (i) => (contest === "javelin" ? { agility: i % 7, throwing: i % 11 } : { archery: i % 11 });
  return {
    contest,
    rules: contest === "javelin" ? { throws: 10 } : { targets: 12 },
    entrants: Array.from({ length: 100 }, (_, i) => ({
      name: name(),
      values: values(i),
      playedBy: i ? STYLES[i % 4] : "gm",
    })),
  };
}

/** The changes that muster 200 units of 100 troop types, for the `war` of the kit's rules. */
export function crowdedMuster(war) {
  const name = namer();
  return Array.from({ length: 100 }, (_, i) => {
    const troop = war.readyTroop(i % 5 ? "hobgoblins" : "archers", name);
    return {
      kind: "muster",
      side: 1 + (i % 2),
      troop: { ...troop, hp: troop.hp + (i % 13) },
      units: 2,
      size: 60 + i,
    };
  });
}
