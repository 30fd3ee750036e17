// A character's diary lies on the actor, so its owner writes it with no GM online.
import { publicName, requireActor } from "../../../foundry/actors.js";
import { inTurn } from "../../../foundry/characters/turns.js";
import { requireOn } from "../../../foundry/features.js";
import { attempt } from "../../../foundry/notices.js";
import { logEvent } from "../../../foundry/registries.js";
import { defineRecord } from "../../../foundry/storage/record.js";
import { actorRecord, flagPath } from "../../../foundry/storage/shelves.js";
import { t } from "../../../foundry/words.js";
import { catchUp } from "../../../rules/downtime/catch-up.js";
import { diarySchema, newDiary, type Diary, type Entry } from "../../../rules/downtime/diary.js";
import { takeStep, undoStep, type Facts, type Step, type Subject } from "../../../rules/downtime/step.js";
import { Refusal } from "../../../rules/refusal.js";
import { textAt } from "../../../systems/paths.js";
import { entryText } from "../wording.js";
import { carryOut } from "./changes.js";
import { factsOf } from "./facts.js";

/** The entries that belong in the night's log. */
const LOGGED = ["finished", "failed", "paid", "refused", "castFromPage"];

export const diaryRecord = defineRecord("diary", diarySchema);
const keptOn = (actor: Actor.Implementation) => actorRecord(diaryRecord, actor, newDiary());

export const hasDiary = (subject: unknown): boolean => Boolean(textAt(subject, flagPath(diaryRecord.id)));

export const storedDiary = (actor: Actor.Implementation): Diary => keptOn(actor).get();

/** For macros, whose `actor` is null when nothing is selected. */
export function givenOrOwn(given?: Actor.Implementation | null): Actor.Implementation {
  const actor = given ?? game.user.character;
  if (!actor) throw new Refusal("downtime.noCharacter");
  return actor;
}

export const diaryOf = (given?: Actor.Implementation | null): Diary => storedDiary(givenOrOwn(given));

const entriesSince = ({ ledger }: Diary, steps: number): Entry[] => ledger.filter(({ step }) => step > steps);

/** A character as they stand now. Mere progress is worked out and not stored, so a ticking clock writes nothing. */
export function subjectOf(actor: Actor.Implementation): Subject & { diary: Diary; isBehind: boolean } {
  const diary = storedDiary(actor);
  const facts = factsOf(actor, diary.life);
  const current = takeStep(diary, facts, catchUp);
  const hasNews = current.steps > diary.steps;
  const hasNewLevel = JSON.stringify(current.life.training) !== JSON.stringify(diary.life.training);
  return {
    diary,
    facts,
    life: hasNews ? diary.life : current.life,
    isBehind: hasNews || hasNewLevel || diary.unfinished.length > 0,
  };
}

/** Each edit is one write, which holds what it means for the sheet. That is then carried out, a change at a time. */
async function edit(actor: Actor.Implementation, ...edits: ((diary: Diary, facts: Facts) => Diary)[]) {
  requireOn("downtime");
  // A window can outlive its character.
  if (!requireActor(actor.uuid).isOwner) throw new Refusal("downtime.notYours");
  const record = keptOn(actor);
  const written: Entry[] = [];
  try {
    await inTurn(actor, async (requireTurn) => {
      for (const next of [(diary: Diary) => diary, ...edits]) {
        const before = record.get();
        const after = next(before, factsOf(actor, before.life));
        requireTurn();
        if (JSON.stringify(after) !== JSON.stringify(before)) await record.change(() => after);
        written.push(...entriesSince(after, before.steps));
        for (const change of after.unfinished) {
          requireTurn();
          await carryOut(actor, change);
          await record.change((diary) => ({ ...diary, unfinished: diary.unfinished.slice(1) }));
        }
      }
    });
  } finally {
    for (const entry of written.filter(({ code }) => LOGGED.includes(code))) {
      const text = t("Downtime.said", { name: publicName(actor), text: entryText(entry) });
      const event = { feature: "downtime", kind: entry.code, text, gmOnly: !actor.hasPlayerOwner };
      await attempt(() => logEvent({ ...event, about: [actor.uuid] }));
    }
  }
  return written;
}

const caughtUp = (diary: Diary, facts: Facts) => takeStep(diary, facts, catchUp);

/** Takes a step for a character, after whatever time has brought. Returns the ledger's new entries. */
export const act = (actor: Actor.Implementation, work: (step: Step) => void): Promise<Entry[]> =>
  edit(actor, caughtUp, (diary, facts) => takeStep(diary, facts, work));

export const settle = async (actor: Actor.Implementation): Promise<Entry[]> =>
  subjectOf(actor).isBehind ? edit(actor, caughtUp) : [];

export const undo = (actor: Actor.Implementation, step: number): Promise<unknown> =>
  edit(actor, (diary, facts) => undoStep(diary, facts, step));

/** For a GM, when the game system will not take a change and so holds up the diary. */
export const skipUnfinished = (actor: Actor.Implementation): Promise<unknown> =>
  inTurn(actor, () => keptOn(actor).change((diary) => ({ ...diary, unfinished: diary.unfinished.slice(1) })));
