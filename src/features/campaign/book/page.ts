// What all of the book's pages share: where they are kept, and how their rows are edited.
import { gmIds } from "../../../foundry/actors.js";
import { postDrawn } from "../../../foundry/cards/plain.js";
import { inert } from "../../../foundry/inert.js";
import { MODULE_ID, template } from "../../../foundry/module.js";
import { makePlainCopy, openPage } from "../../../foundry/pages/open.js";
import { rowShelf } from "../../../foundry/pages/shelves.js";
import { createPage, JOURNAL_HOOKS, watchPages } from "../../../foundry/pages/store.js";
import { faceOf, type Page } from "../../../foundry/pages/types.js";
import { flagPath } from "../../../foundry/storage/shelves.js";
import { entered } from "../../../foundry/views/fields.js";
import { remembered } from "../../../foundry/views/remembered.js";
import { renderTemplate } from "../../../foundry/views/templates.js";
import type { View } from "../../../foundry/views/view.js";
import { openWindow } from "../../../foundry/views/window.js";
import { t } from "../../../foundry/words.js";
import { Refusal } from "../../../rules/refusal.js";
import { fitted } from "../../../rules/typed.js";
import { textAt } from "../../../systems/paths.js";
import { required } from "./text.js";
import type { PageKind } from "./kinds.js";
import type { Rows } from "./rows.js";

export const PARTIALS = ["remove", "add", "foot"].map((name) => template(`campaign/${name}`));

/** Redraws when a page of these kinds changes, when any journal entry does, and on the other hooks. */
export const watching = (kinds: PageKind[], ...others: Hooks.HookName[]): NonNullable<View["watch"]> => ({
  ...watchPages(...kinds),
  hooks: [...JOURNAL_HOOKS, ...others],
});

/** Pages of one kind go in one journal entry. If the GM has shown that entry to players, a new one is begun. */
export async function addPage(
  kind: PageKind,
  name: string,
  rows: Record<string, string> = {},
): Promise<Page> {
  const isSecret = (entry: JournalEntry.Implementation) =>
    game.users.contents.every((user) => user.isGM || !entry.testUserPermission(user, "LIMITED"));
  const entry =
    game.journal.contents.find((one) => textAt(one, flagPath("book")) === kind && isSecret(one)) ??
    (await JournalEntry.implementation.create({
      name: t(`Campaign.journal.${kind}`),
      flags: { [MODULE_ID]: { book: kind } } as never,
    }));
  return createPage(kind, name, { rows }, entry);
}

/** In a window of the kit's own, which needs no permission to see the journal. */
export async function showPage(page: Page | undefined): Promise<void> {
  if (!page) throw new Refusal("record.gone");
  const view = (await faceOf(page)!.load()).view(page, "view");
  await openWindow(view, { title: page.name, icon: "fa-book", width: 640, height: 640 });
}

const lastRemoved = remembered((): { key?: string; stored?: string } => ({}));

type AnyRows = Pick<Rows<object>, "kind" | "ids" | "readable" | "get" | "write" | "record">;

interface PageView extends Pick<View, "templates" | "context" | "actions" | "drawn"> {
  rows: AnyRows[];
  /** Told of a row that has been removed, or put back. */
  afterRemoval?(kind: AnyRows, id: string): Promise<void>;
  watch: NonNullable<View["watch"]>;
}

/** A page's view, with the actions that the partials name. */
export function pageView(
  page: Page,
  { rows, templates, context, actions, afterRemoval, drawn, ...rest }: PageView,
): View {
  function rowOf(row = "") {
    const kind = rows.find((one) => row.startsWith(`${one.kind}-`))!;
    return { key: row, kind, id: row.slice(kind.kind.length + 1) };
  }
  const removed = lastRemoved(page);
  return {
    ...rest,
    key: `campaign-${page.id}`,
    templates: [...templates, ...PARTIALS],
    context() {
      if (!game.journal.get(page.parent?.id ?? "")?.pages.has(page.id ?? ""))
        throw new Refusal("record.gone");
      const { isGM } = game.user;
      const hasUnreadable =
        isGM && rows.some((kind) => kind.ids(page).some((id) => !kind.readable(page, id)));
      return { name: page.name, isGM, hasUnreadable, mayRestore: "key" in removed, ...context() };
    },
    drawn(root, redraw) {
      // The same view is in the home window, and in the journal itself.
      if (root.closest(".rk-page-slot")) root.querySelector("[data-rk-click=inJournal]")?.remove();
      drawn?.(root, redraw);
    },
    actions: {
      set(on) {
        const { kind, id } = rowOf(on.data.row);
        const { key = "", label = "" } = on.data;
        const old: Record<string, unknown> = { ...kind.get(page, id) };
        const changed = { ...old, [key]: entered(on, typeof old[key]) };
        return kind.write(page, { [id]: fitted(kind.record.schema, changed, label) });
      },
      async remove(on) {
        const { key, kind, id } = rowOf(on.data.row);
        const stored = rowShelf(page, key).read();
        await kind.write(page, { [id]: null });
        Object.assign(removed, { key, stored });
        await afterRemoval?.(kind, id);
      },
      async restore() {
        if (!removed.key) return;
        const { key, kind, id } = rowOf(removed.key);
        if (removed.stored) await rowShelf(page, key).write(removed.stored);
        delete removed.key;
        await afterRemoval?.(kind, id);
      },
      rename: ({ value }) => page.update({ name: required(value) }),
      inJournal: () => openPage(page),
      plainCopy: () => makePlainCopy(page),
      ...actions,
    },
  };
}

export interface Passage {
  heading?: string;
  /** Plain text. Empty ones are left out. */
  lines: (string | false)[];
}

const passagesHtml = (passages: Passage[]) =>
  renderTemplate(template("campaign/plain"), {
    passages: passages.map(({ heading, lines }) => ({ heading, lines: lines.filter(Boolean) })),
  });

export const plainPage = async (passages: Passage[], hasSecrets = true) => ({
  html: inert(await passagesHtml(passages)),
  hasSecrets,
});

export async function announce(audience: "all" | "gms", passages: Passage[]): Promise<void> {
  await postDrawn(await passagesHtml(passages), audience === "gms" ? gmIds() : []);
}

/** "Trade: ferryman", or nothing if it is blank. */
export const labelled = (key: string, value: string | number): string =>
  value === "" ? "" : t("Campaign.labelled", { label: t(key), value });
