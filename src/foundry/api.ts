import type { Modifier } from "../rules/dice/modifiers.js";
import * as rules from "../rules/public.js";
import type { GameSystem } from "../systems/game-system.js";
import * as systems from "../systems/public.js";
import type { Feature } from "./features.js";
import { modifierSources } from "./registries.js";
import { redrawViews } from "./views/live.js";

type Acts = typeof import("./characters/macros.js");
const ACTS = ["giveExperience", "takeExperience", "useUp", "giveItem", "pay", "giveMoney", "damage"] as const;

const characters = Object.fromEntries(
  ACTS.map((name) => [
    name,
    async (...given: unknown[]) =>
      Reflect.apply((await import("./characters/macros.js"))[name], undefined, given),
  ]),
) as Acts;

const shared = {
  ...rules,
  ...systems,
  registerSystem(system: GameSystem): void {
    systems.registerSystem(system);
    // A module that first loads the rules may come after the first card is drawn.
    redrawViews();
  },
  characters,
  /** All of `referee-kit/rules`, which is too much to load at start-up. */
  rules: () => import("../systems/with-rules.js"),
  addModifierSource: (id: string, modifiersOf: (actor: Actor.Implementation) => Modifier[]): void =>
    modifierSources.add({ id, modifiersOf: (actor) => (actor ? modifiersOf(actor) : []) }),
};

export type KitApi = typeof shared & Record<string, unknown>;

/** `game.modules.get("referee-kit").api`: the public rules, and each feature's actions under its id. */
export const buildApi = (features: readonly Feature[]): KitApi => ({
  ...Object.fromEntries(features.flatMap(({ id, api }) => (api ? [[id, api]] : []))),
  ...shared,
});
