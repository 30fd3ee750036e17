// Puts back what a backup holds, and leaves alone whatever it does not mention. Running it twice does no harm.
import { cardMessage } from "../../../foundry/cards/messages.js";
import { direct, REMOVE } from "../../../foundry/changes/index.js";
import { MODULE_ID } from "../../../foundry/module.js";
import { rowIds } from "../../../foundry/pages/shelves.js";
import { logEvent } from "../../../foundry/registries.js";
import { setting } from "../../../foundry/settings.js";
import { flagPath } from "../../../foundry/storage/shelves.js";
import { t } from "../../../foundry/words.js";
import { flaggables, ownFlags, settingKeys, type Flaggable } from "./collect.js";
import type { Backup, SavedEntry } from "./format.js";

const byUuid = () => new Map(flaggables().map((document) => [document.uuid, document]));

/** The names of the actors, tokens and so on that the backup has data for, and that this world lacks. */
export function strays({ flagged, entries }: Backup): string[] {
  const present = byUuid();
  const returns = (uuid: string) => entries.some(({ _id }) => uuid.startsWith(`JournalEntry.${_id}`));
  return flagged.filter(({ uuid }) => !present.has(uuid) && !returns(uuid)).map(({ name }) => name);
}

/** An update merges, so what is there now and was not saved has to be deleted by name. */
const replacing = (parent: string, present: string[], saved: Record<string, unknown>) =>
  Object.assign(
    { [parent]: saved },
    ...present.filter((key) => !(key in saved)).map((key) => ({ [`${parent}.${key}`]: REMOVE })),
  ) as Record<string, unknown>;

/** Whoever has been given access since then falls back to everybody's level. */
const ownershipFrom = (present: object, saved: Record<string, number>) => ({
  ...Object.fromEntries(
    Object.keys(present)
      .filter((id) => !game.users.get(id)?.isGM)
      .map((id) => [id, saved.default ?? 0]),
  ),
  ...saved,
});

async function restoreEntry({ pages, ...saved }: SavedEntry): Promise<void> {
  const entry = game.journal.get(saved._id);
  if (!entry) return void (await direct.create("JournalEntry", [{ ...saved, pages }]));
  await direct.update(entry, { ownership: ownershipFrom(entry.ownership, saved.ownership) });
  for (const source of pages) {
    const page = entry.pages.get(source._id);
    if (!page) {
      await direct.create("JournalEntryPage", [source], { parent: entry });
      continue;
    }
    await direct.update(page, {
      name: source.name,
      ownership: ownershipFrom(page.ownership, source.ownership),
      "system.state": source.system.state,
      ...replacing("system.rows", rowIds(page), source.system.rows),
    });
  }
}

const restoreFlags = (document: Flaggable, flags: Record<string, unknown>) =>
  direct.update(document, replacing(`flags.${MODULE_ID}`, Object.keys(ownFlags(document)), flags));

async function restoreCard({ flags, ...saved }: Backup["cards"][number]): Promise<void> {
  const message = cardMessage(String(flags.id));
  if (message) await direct.update(message, { content: saved.content, [flagPath("record")]: flags.record });
  else
    await direct.create("ChatMessage", [
      { ...saved, speaker: { alias: t("Kit.name") }, flags: { [MODULE_ID]: flags } },
    ]);
}

export async function restore(backup: Backup): Promise<void> {
  for (const entry of backup.entries) await restoreEntry(entry);
  for (const table of backup.tables) {
    if (!game.tables.has(table._id)) await direct.create("RollTable", [table]);
  }
  const present = byUuid();
  for (const { uuid, flags } of backup.flagged)
    if (present.has(uuid)) await restoreFlags(present.get(uuid)!, flags);
  for (const card of backup.cards) await restoreCard(card);
  // The switches go last, so that no feature wakes to half of its data.
  const keys = settingKeys().sort(
    (a, b) => Number(a.startsWith("feature-")) - Number(b.startsWith("feature-")),
  );
  for (const key of keys) {
    const saved = backup.settings[key];
    if (saved !== undefined && saved !== setting(key).get()) await setting(key).set(saved);
  }
  await logEvent({ feature: "home", kind: "restored", text: t("Backup.restored"), gmOnly: true });
}
