import { comesTrue, showsView, verdict } from "../../foundry/checking.js";
import { openPage } from "../../foundry/pages/open.js";
import { rowIds, rowShelf } from "../../foundry/pages/shelves.js";
import { createPage } from "../../foundry/pages/store.js";
import { pageFaces, pageType, type Page } from "../../foundry/pages/types.js";
import type { Finding } from "../../foundry/registries.js";
import { REMOVE } from "../../foundry/changes/index.js";
import { updatePaths } from "../../foundry/storage/shelves.js";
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
  await updatePaths(page, { "system.rows.probe": REMOVE });
  return wasWritten && !rowIds(page).includes("probe");
}

/** Makes a page of each type in a scratch entry, opens it both ways, and removes it. */
export async function checkPages(): Promise<Finding> {
  const name = t("SelfCheck.title");
  const entry = await JournalEntry.implementation.create({ name });
  try {
    for (const { id } of pageFaces.all()) {
      const page = await createPage(id, name, {}, entry);
      if (!(await opens(page)) || !(await keepsRows(page)))
        return verdict("pages", false, { name: localized(`TYPES.JournalEntryPage.${pageType(id)}`) });
      await page.delete();
    }
    return verdict("pages", true, { count: pageFaces.all().length });
  } finally {
    await entry?.delete();
  }
}
