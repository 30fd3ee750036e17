import { Refusal } from "../../rules/refusal.js";
import { direct, type Writer } from "../changes/index.js";
import { focusWindow } from "../views/focus.js";
import { leftFor } from "../views/placing.js";
import { t } from "../words.js";
import { addPage } from "./store.js";
import { faceOf, type Page } from "./types.js";

interface Sheet {
  rendered: boolean;
  position: { width?: unknown };
  render(force: boolean, options: never): unknown;
}

/** Shows a page in its journal entry, or opens its editor, with the chat in sight and the keyboard in it. */
export async function openPage(page: Page, mode: "view" | "edit" = "view"): Promise<void> {
  const sheet: Sheet | null | undefined = mode === "edit" ? page.sheet : page.parent?.sheet;
  if (!sheet) return;
  const { width } = sheet.position;
  const at = !sheet.rendered && typeof width === "number" ? { left: leftFor(width) } : {};
  // The older signature, which both kinds of sheet take. pf2e's journal is still of the older kind, whose place is
  // among the options themselves.
  await sheet.render(true, { ...(mode === "view" && { pageId: page.id }), ...at, position: at } as never);
  if (sheet instanceof foundry.applications.api.ApplicationV2 && sheet.rendered)
    if (!sheet.element.contains(document.activeElement)) focusWindow(sheet.element);
}

/** Adds an ordinary text page beside one of the kit's, which opens with the module off. */
export async function addPlainCopy(page: Page, name: string, writer: Writer = direct): Promise<Page> {
  const { html, hasSecrets } = await (await faceOf(page)!.load()).plain(page);
  const { NONE } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  if (!page.parent) throw new Refusal("pageNotMade");
  return addPage(writer, page.parent, {
    name,
    sort: page.sort,
    type: "text",
    text: { content: html },
    ownership: hasSecrets ? { default: NONE } : { ...page.ownership },
  });
}

export const makePlainCopy = async (page: Page): Promise<void> =>
  openPage(await addPlainCopy(page, t("Kit.plainCopy", { name: page.name })));
