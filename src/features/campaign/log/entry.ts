import { template } from "../../../foundry/module.js";
import { pageAt } from "../../../foundry/pages/store.js";
import type { Page, PageFace } from "../../../foundry/pages/types.js";
import { area, fieldsOf } from "../../../foundry/views/fields.js";
import { listed, t } from "../../../foundry/words.js";
import { Refusal } from "../../../rules/refusal.js";
import { required } from "../book/text.js";
import { announce, labelled, pageView, plainPage, showPage, watching } from "../book/page.js";
import { ONLY } from "../book/rows.js";
import { allContacts, dealings } from "../contacts/records.js";
import { entries, lines, todos } from "./records.js";

/** The night's lines and dealings in the order in which they happened, and the contacts in them. */
function playedOn(page: Page, forPlayers: boolean) {
  const { number } = entries.get(page);
  const contacts = allContacts().filter(({ known }) => known || !forPlayers);
  const dealt = contacts.flatMap(({ page: contact, name, known }) =>
    dealings.all(contact).flatMap(({ id, at, night, said, shown }, i) =>
      night === number
        ? [
            {
              id,
              at,
              shown,
              contact: contact.uuid,
              about: [contact.uuid],
              isHidden: !known,
              number: i + 1,
              text: t("Log.dealing", { name, said }),
            },
          ]
        : [],
    ),
  );
  const played = [...lines.all(page).map((line) => ({ ...line, row: lines.key(line.id) })), ...dealt]
    .filter(({ shown }) => shown || !forPlayers)
    .sort((a, b) => a.at - b.at);
  const named = new Set(played.flatMap(({ about }) => about));
  // A dossier's link to an actor may be a secret, so only the GM's list follows it.
  const met = contacts.filter(
    ({ page: { uuid }, actor }) => named.has(uuid) || (!forPlayers && named.has(actor)),
  );
  return { played, met: met.map(({ page: { uuid }, name }) => ({ uuid, name })) };
}

/** All that players see of a night, once it is published. */
function recapOf(page: Page) {
  const { date, worldDate, synopsis, people } = entries.get(page);
  const { played, met } = playedOn(page, true);
  return {
    dates: [date, worldDate].filter(Boolean).join(" · "),
    synopsis,
    people,
    met,
    lines: played.map(({ text }) => text),
  };
}

function gmContext(page: Page) {
  const entry = entries.get(page);
  const row = entries.key(ONLY);
  return {
    published: entry.published,
    ...playedOn(page, false),
    top: fieldsOf(row, entry, "Log.field", ["date", "worldDate", area("synopsis"), area("people")]),
    reflections: fieldsOf(row, entry, "Log.field", [area("reflections")]),
    todos: todos.all(page).map((todo) => ({ ...todo, row: todos.key(todo.id) })),
  };
}

async function publish(page: Page): Promise<void> {
  await entries.change(page, { published: true });
  const { dates, synopsis, people, met, lines: played } = recapOf(page);
  const who = labelled("Log.people", listed([...met.map(({ name }) => name), people].filter(Boolean)));
  await announce("all", [{ heading: page.name, lines: [dates, synopsis, who, ...played] }]);
}

export const face: PageFace = {
  view: (page) =>
    pageView(page, {
      rows: [entries, lines, todos],
      templates: [template("campaign/night")],
      watch: watching(["night", "contact"]),
      context() {
        if (game.user.isGM) return { gm: gmContext(page) };
        if (!entries.get(page).published) throw new Refusal("campaign.notShown");
        return { recap: recapOf(page) };
      },
      actions: {
        addLine: ({ field }) =>
          lines.add(page, { at: Date.now(), text: required(field("addLine")), shown: true, about: [] }),
        addTodo: ({ field }) =>
          todos.add(page, { at: Date.now(), text: required(field("addTodo")), done: false }),
        show({ data: { contact, id }, value }) {
          const holder = contact ? pageAt("contact", contact) : page;
          if (!holder) throw new Refusal("record.gone");
          return (contact ? dealings : lines).change(holder, { shown: value !== "" }, id);
        },
        contact: ({ data }) => showPage(pageAt("contact", data.contact ?? "")),
        publish: () => publish(page),
        withdraw: () => entries.change(page, { published: false }),
      },
    }),
  plain(page) {
    const entry = entries.get(page);
    const keys = ["date", "worldDate", "synopsis", "people", "reflections"] as const;
    return plainPage([
      { lines: keys.map((key) => labelled(`Log.field.${key}`, entry[key])) },
      { heading: t("Log.played"), lines: playedOn(page, false).played.map(({ text }) => text) },
      {
        heading: t("Log.todos"),
        lines: todos.all(page).map(({ text, done }) => `${done ? "☑" : "☐"} ${text}`),
      },
    ]);
  },
};
