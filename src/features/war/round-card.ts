// One card a round. Its words are fixed when it is posted, so it still reads when the battle has moved on or gone.
import * as v from "valibot";
import type { CardFace, CardKind } from "../../foundry/cards/kinds.js";
import { cardIds, postCard } from "../../foundry/cards/store.js";
import { isOn } from "../../foundry/features.js";
import { template } from "../../foundry/module.js";
import { pageAt } from "../../foundry/pages/store.js";
import type { Page } from "../../foundry/pages/types.js";
import { defineRecord } from "../../foundry/storage/record.js";
import { isOnPage } from "../../foundry/views/live.js";
import { renderTemplate } from "../../foundry/views/templates.js";
import { t } from "../../foundry/words.js";
import { isStanding, type Battle } from "../../rules/war/battle.js";
import type { News } from "../../rules/war/losses.js";
import { battleIn } from "../../rules/war/stored.js";
import { commands, sidesKnownTo } from "../../rules/war/view.js";
import { battlePage, storedIn } from "./record.js";
import { storyOf } from "./story.js";
import { viewerOf } from "./table.js";

const cardSchema = v.object({
  page: v.string(),
  title: v.string(),
  heading: v.string(),
  lines: v.array(
    v.object({
      text: v.string(),
      exact: v.optional(v.string()),
      secret: v.optional(v.string()),
      readers: v.array(v.string()),
    }),
  ),
});
type RoundCard = v.InferOutput<typeof cardSchema>;

const roundCard: CardKind<RoundCard> = {
  record: defineRecord("warRound", cardSchema),
  summary: ({ title, heading, lines }) =>
    renderTemplate(template("kit/summary"), {
      title: `${title}: ${heading}`,
      lines: lines.map(({ text }) => text).filter(Boolean),
    }),
};

export const roundCardId = (page: Page, serial: number): string => `${page.id}-round-${serial}`;

/** It is whispered if some player has no part in the battle. */
export async function postRound(page: Page, serial: number, battle: Battle, news: News): Promise<void> {
  const users = game.users.contents.map((user) => ({
    id: user.id,
    sides: sidesKnownTo(battle, viewerOf(battle, user)),
  }));
  const lines = storyOf(battle, news).map(({ side = 0, ...wordings }) => ({
    ...wordings,
    readers: users.flatMap(({ id, sides }) => (sides.has(side) ? [id] : [])),
  }));
  const round = battle.strength.length - 1;
  const heading = round
    ? t(news.from < round ? "War.rounds" : "War.round", { from: news.from, round })
    : t("War.news.joined");
  const audience = users.flatMap(({ id, sides }) => (sides.size ? [id] : []));
  const whisper = audience.length < users.length ? audience : [];
  await postCard(
    roundCard,
    roundCardId(page, serial),
    { page: page.uuid, title: page.name, heading, lines },
    whisper,
  );
}

/** The latest round's card calls those who command a unit to the tracker, unless they have it open. */
function waitsFor({ page: uuid }: RoundCard, id: string): string[] {
  const page = pageAt("battle", uuid);
  if (!page || !isOn("war") || isOnPage(`battle-window-${page.id}`) || isOnPage(`battle-view-${page.id}`))
    return [];
  if (cardIds(roundCard).find((other) => other.startsWith(`${page.id}-`)) !== id) return [];
  const battle = battleIn(storedIn(page));
  const standing = battle.status === "running" ? battle.units.filter(isStanding) : [];
  return game.users.contents.flatMap((user) => {
    const viewer = viewerOf(battle, user);
    return !user.isGM && standing.some((unit) => commands(battle, viewer, unit)) ? [user.id] : [];
  });
}

export const roundFace: CardFace<RoundCard> = {
  kind: roundCard,
  waitsFor,
  view: ({ read }) => ({
    templates: [template("war/round-card")],
    context() {
      const { title, heading, lines } = read();
      const knows = (readers: string[]) => game.user.isGM || readers.includes(game.user.id);
      return {
        title,
        heading,
        lines: lines
          .map(
            ({ text, exact, secret, readers }) =>
              (game.user.isGM && secret) || (knows(readers) && exact) || text,
          )
          .filter(Boolean),
      };
    },
    actions: { open: async () => (await import("./tracker.js")).openTracker(battlePage(read().page)) },
  }),
};
