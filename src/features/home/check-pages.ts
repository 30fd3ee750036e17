import { direct, REMOVE } from "../../foundry/changes/index.js";
import { comesTrue, showsView, verdict } from "../../foundry/checking.js";
import { openPage } from "../../foundry/pages/open.js";
import { rowIds, rowShelf } from "../../foundry/pages/shelves.js";
import { createPage } from "../../foundry/pages/store.js";
import { pageFaces, pageType, type Page } from "../../foundry/pages/types.js";
import type { Finding } from "../../foundry/registries.js";
import { localized, t } from "../../foundry/words.js";

async function opens(page: Page): Promise<boolean> {
  await openPage(page, "edit");
  const isEditable = await comesTrue(() => showsView(page.sheet));
  await page.sheet?.close();
  if (!isEditable) return false;
  await openPage(page);
  const isReadable = await comesTrue(() => showsView(page.parent?.sheet));
  await page.parent?.sheet?.close();
  return isReadable;
}

/** The way to delete a key differs between the generations. */
async function keepsRows(page: Page): Promise<boolean> {
  await rowShelf(page, "probe").write("{}");
  const wasWritten = rowIds(page).includes("probe");
  await direct.update(page, { "system.rows.probe": REMOVE });
  return wasWritten && !rowIds(page).includes("probe");
}

/** Makes a page of each type in a scratch entry, opens it both ways, and removes it. */
export async function checkPages(): Promise<Finding> {
  const name = t("SelfCheck.title");
  const [entryId = ""] = await direct.create("JournalEntry", [{ name }]);
  const entry = game.journal.get(entryId);
  try {
    for (const { id } of pageFaces.all()) {
      const page = await createPage(id, name, {}, entry);
      if (!(await opens(page)) || !(await keepsRows(page)))
        return verdict("pages", false, { name: localized(`TYPES.JournalEntryPage.${pageType(id)}`) });
      await direct.delete([page]);
    }
    return verdict("pages", true, { count: pageFaces.all().length });
  } finally {
    if (entry) await direct.delete([entry]);
  }
}
