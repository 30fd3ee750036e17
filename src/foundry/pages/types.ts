import { MODULE_ID, template } from "../module.js";
import { attempt } from "../notices.js";
import { Registry, type Entry } from "../registry.js";
import type { View } from "../views/view.js";

export type Page = JournalEntryPage.Implementation;

/** What a feature supplies for its kind of journal page. */
export interface PageFace {
  view(page: Page, mode: "view" | "edit"): View;
  /** The page as ordinary HTML, for a world without the module. */
  plain(page: Page): Promise<{ html: string; hasSecrets: boolean }>;
}

export const pageFaces = new Registry<Entry & { load(): Promise<PageFace> }>();

export const pageType = (id: string): string => `${MODULE_ID}.${id}`;
export const faceOf = (page: Page) => pageFaces.get(page.type.replace(`${MODULE_ID}.`, ""));

/** All of the kit's pages store the same two things, as JSON text, so that Foundry never has to migrate them. */
class KitPageModel extends foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Page> {
  static override defineSchema() {
    const { ObjectField, StringField } = foundry.data.fields;
    return {
      /** What the GM wrote, one record for each id. */
      rows: new ObjectField(),
      /** What has happened in play. Only the referee writes it. */
      state: new StringField({ required: true, initial: "" }),
    };
  }
}

type Parts = Record<string, foundry.applications.api.HandlebarsApplicationMixin.HandlebarsTemplatePart>;

// The v13 types have only a stub of this class. These members are from the v14 types, and dnd5e uses them on
// both generations in `module/applications/journal/class-page-sheet.mjs`.
const PageSheet = foundry.applications.sheets.journal
  .JournalEntryPageHandlebarsSheet as typeof foundry.applications.api.ApplicationV2 & { EDIT_PARTS?: Parts };

class KitPageSheet extends PageSheet {
  declare readonly document: Page;
  declare readonly isView: boolean;

  static override DEFAULT_OPTIONS = { classes: ["rk-page-sheet"], position: { width: 860, height: 680 } };
  static override EDIT_PARTS: Parts = {
    header: PageSheet.EDIT_PARTS!.header!,
    content: { template: template("kit/page-edit") },
  };
  static VIEW_PARTS: Parts = { content: { template: template("kit/page-view") } };

  protected override async _onRender(context: object, options: object): Promise<void> {
    // Foundry disables the controls of a page that one cannot edit. The view comes after, and decides for itself.
    await super._onRender(context, options);
    await attempt(async () => {
      const [{ prepareView, viewElement }, face] = await Promise.all([
        import("../views/element.js"),
        faceOf(this.document)!.load(),
      ]);
      const view = face.view(this.document, this.isView ? "view" : "edit");
      await prepareView(view);
      this.element?.querySelector(".rk-page-slot")?.replaceChildren(viewElement(view));
    });
  }
}

/** Call during `init`. The id must also be in the `documentTypes` of `module.json`. */
export function registerPage(id: string, load: () => Promise<PageFace>): void {
  pageFaces.add({ id, load });
  Object.assign(CONFIG.JournalEntryPage.dataModels, { [pageType(id)]: KitPageModel });
  foundry.applications.apps.DocumentSheetConfig.registerSheet(
    JournalEntryPage,
    MODULE_ID,
    KitPageSheet as never,
    {
      types: [pageType(id)],
      makeDefault: true,
      label: "REFKIT.Kit.name",
    },
  );
}
