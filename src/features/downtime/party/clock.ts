// Moving everyone on: when the world's clock changes, and when the GM lets days pass.
import * as v from "valibot";
import { publicName } from "../../../foundry/actors.js";
import { cardMessage } from "../../../foundry/cards/messages.js";
import { postCard } from "../../../foundry/cards/store.js";
import { quietRoller } from "../../../foundry/dice.js";
import { requireOn } from "../../../foundry/features.js";
import { newId } from "../../../foundry/module.js";
import { messageOf, notify } from "../../../foundry/notices.js";
import { party } from "../../../foundry/party.js";
import { Action, requireGM } from "../../../foundry/referee/actions.js";
import { ask } from "../../../foundry/referee/ask.js";
import { requireOffice } from "../../../foundry/referee/election.js";
import { flagShelf } from "../../../foundry/storage/shelves.js";
import { counting, t } from "../../../foundry/words.js";
import { wholeNumber } from "../../../rules/checked.js";
import { beforeDaysPass } from "../../../rules/downtime/catch-up.js";
import type { Entry } from "../../../rules/downtime/diary.js";
import { isCheckDue } from "../../../rules/downtime/projects.js";
import { DAY } from "../../../rules/downtime/units.js";
import { Refusal } from "../../../rules/refusal.js";
import { act, diaryRecord, settle, subjectOf } from "../character/diary.js";
import { barOf } from "../projects/bars.js";
import { rollCheck } from "../projects/checks.js";
import { entryInFull } from "../wording.js";
import { reportCard, type Report } from "./report.js";

export const MOST_DAYS = 365;
/** Any more wait for a click, so that a project with no time between its checks cannot hold up the table. */
const MOST_CHECKS = 60;

type News = Map<Actor.Implementation, Entry[]>;

/** The party, and anyone else with a diary. One whose diary cannot be read must not hold up the others. */
async function forEveryone(work: (actor: Actor.Implementation) => Promise<Entry[]>, news: News = new Map()) {
  const others = game.actors.contents.filter((actor) => flagShelf(actor, diaryRecord.id).read());
  const visits = [...new Set([...party(), ...others])].map(async (actor) => {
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

function membersOf(news: News): Report["members"] {
  return party()
    .filter((actor) => news.has(actor))
    .map((actor) => {
      const subject = subjectOf(actor);
      const bars = subject.life.projects.map((project) => barOf(subject, project));
      return { name: publicName(actor), lines: news.get(actor)!.map(entryInFull), bars };
    });
}

/** While days pass by the GM's hand, their own card tells what happened. */
let isPassing = false;

export async function followClock(): Promise<void> {
  if (isPassing) return;
  const members = membersOf(await forEveryone(settle)).filter(({ lines }) => lines.length);
  if (members.length) await postCard(reportCard, newId(), { title: t("Downtime.report.time"), members });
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
    isPassing = true;
    try {
      const news = await forEveryone((actor) => act(actor, beforeDaysPass));
      requireOffice();
      await game.time.set(from + days * DAY);
      await forEveryone(settle, news);
      if (rolls) await forEveryone(rollDueChecks, news);
      const title = days === 7 ? t("Downtime.report.week") : counting("Downtime.report.days", days);
      await postCard(reportCard, id, { title, members: membersOf(news) });
    } finally {
      isPassing = false;
    }
  },
);

export const passDays = (days: number, rolls = true, from = game.time.worldTime): Promise<void> =>
  ask(passTime, { from, days, rolls });
