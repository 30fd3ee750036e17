// The types name render hooks after each application class, and so lack those of the base classes (`client/hooks`).
import type { ActorSheetLike } from "../../foundry/sheet-buttons.js";

/** From kgar/foundry-vtt-tidy-5e-sheets, `src/api/tab/HtmlTab.ts`. */
interface TidyTab {
  title: string;
  tabId: string;
  iconClass: string;
  enabled(context: { actor: Actor.Implementation }): boolean;
  onRender(given: { app: ActorSheetLike; tabContentsElement: HTMLElement }): void;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      renderActorSheet: (sheet: ActorSheetLike) => void;
      renderActorSheetV2: (sheet: ActorSheetLike) => void;
      "tidy5e-sheet.ready": (api: {
        models: { HtmlTab: new (tab: TidyTab) => object };
        registerCharacterTab(tab: object): void;
      }) => void;
    }
  }
}
