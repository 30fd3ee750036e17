// What is played writes itself into the night's entry. Only the referee does it, so that a night has one page.
import * as v from "valibot";
import { requireOn } from "../../../foundry/features.js";
import { newId } from "../../../foundry/module.js";
import { currentNight } from "../../../foundry/nights.js";
import { attempt } from "../../../foundry/notices.js";
import type { Page } from "../../../foundry/pages/types.js";
import { Queue } from "../../../foundry/queue.js";
import { Action } from "../../../foundry/referee/actions.js";
import { ask } from "../../../foundry/referee/ask.js";
import { isReferee } from "../../../foundry/referee/election.js";
import type { LogEvent } from "../../../foundry/registries.js";
import { LONGEST_TEXT } from "../../../foundry/views/fields.js";
import { t } from "../../../foundry/words.js";
import { checked, plainId, shortText } from "../../../rules/checked.js";
import { addPage, announce } from "../book/page.js";
import { ONLY, text } from "../book/rows.js";
import { allContacts, contactFor, dealingOf, dealings } from "../contacts/records.js";
import { dateText, today } from "../weather/calendar.js";
import { BLANK_ENTRY, entries, lines, nightPage, nights, openTodos } from "./records.js";

const noteSchema = v.object({
  /** With none, the entry is only opened. */
  text,
  gmOnly: v.boolean(),
  kind: v.optional(shortText()),
  speaker: v.optional(text),
  about: v.optional(v.pipe(v.array(shortText()), v.maxLength(200))),
  id: v.optional(plainId),
});
type Note = v.InferOutput<typeof noteSchema>;

async function tonight(): Promise<Page> {
  const number = currentNight();
  const date = new Date().toLocaleDateString(game.i18n.lang, { dateStyle: "long" });
  const entry = { ...BLANK_ENTRY, number, date, worldDate: dateText(today()) };
  return (
    nightPage(number) ?? addPage("night", t("Log.night", { number }), entries.initial({ [ONLY]: entry }))
  );
}

/** A dealing that the GM has written notes on is kept, but hidden from players. */
async function strikeOut(id: string): Promise<void> {
  for (const page of nights()) if (lines.readable(page, id)) await lines.write(page, { [id]: null });
  for (const { page } of allContacts()) {
    const dealing = dealings.readable(page, id);
    if (!dealing) continue;
    const hasNotes = dealing.meant || dealing.learned || dealing.deed;
    await dealings.write(page, { [id]: hasNotes ? { ...dealing, shown: false } : null });
  }
}

/** The row takes the event's id or else the request's, so one that comes twice is written once. */
async function write(note: Note, requestId: string, byGM: boolean): Promise<void> {
  const { text, gmOnly, kind, speaker, about = [] } = note;
  const id = (byGM && note.id) || requestId;
  if (kind === "undone") return byGM ? strikeOut(id) : undefined;
  const page = await tonight();
  const contact = kind === "topicHeard" && byGM ? contactFor(about) : undefined;
  if (kind === "nightStarted") {
    const open = byGM ? openTodos(currentNight()) : [];
    if (open.length)
      await announce("gms", [{ heading: t("Log.stillToDo"), lines: open.map((todo) => todo.text) }]);
    return;
  }
  // Under another name she may be in disguise, so players then get a line in that name and no dealing.
  const isOpenly = contact !== undefined && contact.name === speaker;
  if (contact) {
    const isTold = dealings.all(contact).some(({ said, night }) => said === text && night === currentNight());
    if (!isTold) await dealings.add(contact, dealingOf(text, isOpenly && !gmOnly), id);
  }
  if (!isOpenly && text && !lines.find(page, id)) {
    const line = speaker ? t("Log.heard", { speaker, said: text }).slice(0, LONGEST_TEXT) : text;
    await lines.add(page, { at: Date.now(), text: line, shown: !gmOnly, about }, id);
  }
}

// The log has a queue of its own, because most events come from within the referee's.
const queue = new Queue();
const inTurn = (...note: Parameters<typeof write>) => queue.add(() => write(...note));

export const note = new Action("campaign.note", noteSchema, (input, { id, user }) => {
  requireOn("campaign");
  return inTurn(input, id, user.isGM);
});

const submit = (input: Note): Promise<void> =>
  isReferee() ? inTurn(input, newId(), true) : ask(note, input);

/** What is done with no GM at the table is not part of a game night. */
export function hear({ text, gmOnly, kind, speaker, about, id }: LogEvent): void {
  if (game.users.activeGM)
    void attempt(() =>
      submit({ text: text.slice(0, LONGEST_TEXT), gmOnly, kind, speaker, id, about: about?.slice(0, 200) }),
    );
}

export function logLine(text: string, gmOnly: boolean): Promise<void> {
  requireOn("campaign");
  return submit(checked(noteSchema, { text, gmOnly }));
}

export const openNight = (): Promise<void> => submit({ text: "", gmOnly: true });
