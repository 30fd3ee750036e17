// Moving everyone on: when the world's clock changes, and when the GM lets days pass.
import * as v from "valibot";
import { publicName, unlinkedActors } from "../../../foundry/actors.js";
import { cardMessage } from "../../../foundry/cards/messages.js";
import { postCard } from "../../../foundry/cards/store.js";
import { requireOn } from "../../../foundry/features.js";
import { messageOf, notify } from "../../../foundry/notices.js";
import { party } from "../../../foundry/party.js";
import { Action, requireGM } from "../../../foundry/referee/actions.js";
import { ask } from "../../../foundry/referee/ask.js";
import { requireOffice } from "../../../foundry/referee/election.js";
import { quietRoller } from "../../../foundry/rolls/dice.js";
import { secondsPerDay } from "../../../foundry/time.js";
import { counting, t } from "../../../foundry/words.js";
import { wholeNumber } from "../../../rules/checked.js";
import { beforeDaysPass } from "../../../rules/downtime/catch-up.js";
import type { Entry } from "../../../rules/downtime/diary.js";
import { isCheckDue } from "../../../rules/downtime/projects.js";
import { Refusal } from "../../../rules/refusal.js";
import { act, hasDiary, settle, subjectOf } from "../character/diary.js";
import { whyNot } from "../character/tab.js";
import { barOf } from "../projects/bars.js";
import { rollCheck } from "../projects/checks.js";
import { entryInFull } from "../wording.js";
import { reportCard, type Report } from "./report.js";

export const MOST_DAYS = 365;
/** Any more wait for a click, so that a project with no time between its checks cannot hold up the table. */
const MOST_CHECKS = 60;

type News = Map<Actor.Implementation, Entry[]>;

const everyone = () => [
  ...new Set([...party(), ...game.actors.contents.filter(hasDiary), ...unlinkedActors(hasDiary)]),
];

/** One whose diary cannot be read must not hold up the others. */
async function forEveryone(work: (actor: Actor.Implementation) => Promise<Entry[]>, news: News = new Map()) {
  const visits = everyone().map(async (actor) => {
    try {
      const entries = await work(actor);
      news.set(actor, [...(news.get(actor) ?? []), ...entries]);
    } catch (error) {
      notify("warn", t("Downtime.said", { name: actor.name, text: messageOf(error) }));
    }
  });
  await Promise.all(visits);
  return news;
}

/** The party, and any other of the players' people who has something to tell. NPCs are left off a public card. */
function membersOf(news: News): Report["members"] {
  const members: Actor.Implementation[] = party();
  return everyone().flatMap((actor) => {
    const lines = news.get(actor)?.map(entryInFull);
    if (!lines) return [];
    const subject = subjectOf(actor);
    const bars = subject.life.projects.map((project) => barOf(subject, project));
    const isTold = members.includes(actor) || (actor.hasPlayerOwner && lines.length + bars.length > 0);
    return isTold ? [{ name: publicName(actor), lines, bars }] : [];
  });
}

/** In the referee's queue, so that it finds nothing left to tell after days have passed by the GM's hand. */
export const catchUpAll = new Action("downtime.catchUp", v.object({}), async (_, { id, user }) => {
  requireGM(user);
  const members = membersOf(await forEveryone(settle)).filter(({ lines }) => lines.length);
  if (members.length) await postCard(reportCard, id, { title: t("Downtime.report.time"), members });
});

/** Most ticks of the clock bring nothing, and ask for nothing. */
export async function followClock(): Promise<void> {
  const isBehind = (actor: Actor.Implementation) => {
    let behind = false;
    // One whose diary cannot be read is shown as such in the party's view.
    whyNot(() => (behind = subjectOf(actor).isBehind));
    return behind;
  };
  if (everyone().some(isBehind)) await ask(catchUpAll, {});
}

async function rollDueChecks(actor: Actor.Implementation): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (let rolled = 0; rolled < MOST_CHECKS; rolled++) {
    const due = subjectOf(actor).life.projects.find((project) => !project.paused && isCheckDue(project));
    if (!due) break;
    entries.push(...(await rollCheck(actor, due.id, due.results.length, quietRoller)));
  }
  return entries;
}

/** `from` is the time that the GM was looking at, so that two GMs clicking at once pass one week. */
export const passTime = new Action(
  "downtime.passTime",
  v.object({ from: v.number(), days: wholeNumber(1, MOST_DAYS), rolls: v.boolean() }),
  async ({ from, days, rolls }, { id, user }) => {
    requireGM(user);
    requireOn("downtime");
    if (cardMessage(id)) return;
    if (game.time.worldTime !== from) throw new Refusal("downtime.clockMoved");
    const news = await forEveryone((actor) => act(actor, beforeDaysPass));
    requireOffice();
    await game.time.set(from + days * secondsPerDay());
    await forEveryone(settle, news);
    if (rolls) await forEveryone(rollDueChecks, news);
    const title = days === 7 ? t("Downtime.report.week") : counting("Downtime.report.days", days);
    await postCard(reportCard, id, { title, members: membersOf(news) });
  },
);

export const passDays = (days: number, rolls = true, from = game.time.worldTime): Promise<void> =>
  ask(passTime, { from, days, rolls });
