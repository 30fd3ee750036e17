import { Refusal } from "../../rules/refusal.js";
import { t } from "../words.js";
import { faceOf, type Page } from "./types.js";

/** Shows a page in its journal entry, or opens its editor. */
export async function openPage(page: Page, mode: "view" | "edit" = "view"): Promise<void> {
  const sheet: { render(force: boolean, options: never): unknown } | null | undefined =
    mode === "edit" ? page.sheet : page.parent?.sheet;
  // The older signature, which both kinds of sheet take. pf2e's journal is still of the older kind.
  await sheet?.render(true, (mode === "view" ? { pageId: page.id } : {}) as never);
}

/** Adds an ordinary text page beside one of the kit's, which opens with the module off. */
export async function addPlainCopy(page: Page, name: string): Promise<Page> {
  const { html, hasSecrets } = await (await faceOf(page)!.load()).plain(page);
  const { NONE } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const [copy] =
    (await page.parent?.createEmbeddedDocuments("JournalEntryPage", [
      {
        name,
        sort: page.sort,
        type: "text",
        text: { content: html },
        ownership: hasSecrets ? { default: NONE } : { ...page.ownership },
      },
    ])) ?? [];
  if (!copy) throw new Refusal("pageNotMade");
  return copy;
}

export const makePlainCopy = async (page: Page): Promise<void> =>
  openPage(await addPlainCopy(page, t("Kit.plainCopy", { name: page.name })));
