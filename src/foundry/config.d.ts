// What the kit adds to Foundry's types, and each gap in them, declared once with its source.
import type { KitApi } from "./api.js";
import type { CardFlags } from "./cards/messages.js";
import type { ActorSheetLike } from "./sheet-buttons.js";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
  interface SettingConfig {
    [key: `referee-kit.${string}`]: string;
  }
  interface FlagConfig {
    ChatMessage: { "referee-kit": Partial<CardFlags> };
    RollTable: { "referee-kit": { table: string } };
  }
  interface ModuleConfig {
    "referee-kit": { api: KitApi };
  }
  interface RequiredModules {
    "referee-kit": true;
  }
  namespace Hooks {
    interface HookConfig {
      "referee-kit.ready": (api: KitApi) => void;
      // The types name these after each application class, and so lack those of the base classes (`client/hooks`).
      getActorSheetHeaderButtons: (sheet: ActorSheetLike, buttons: object[]) => void;
      getHeaderControlsActorSheetV2: (sheet: ActorSheetLike, controls: object[]) => void;
    }
  }
}

declare global {
  interface ReadyGame {
    /** Dice So Nice, as draw-steel calls it in `src/module/compatibility/dsn.mjs`. */
    dice3d?: { showForRoll(roll: Roll, user: User, synchronize: boolean): Promise<boolean> };
  }
}
