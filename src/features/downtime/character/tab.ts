// What the tabs of a character's window share.
import { gmIds, publicName } from "../../../foundry/actors.js";
import { postLines } from "../../../foundry/cards/plain.js";
import { MODULE_ID } from "../../../foundry/module.js";
import { flagPath } from "../../../foundry/storage/shelves.js";
import type { View } from "../../../foundry/views/view.js";
import type { Entry } from "../../../rules/downtime/diary.js";
import { unlessRefused } from "../../../rules/refusal.js";
import { textAt } from "../../../systems/paths.js";

export const ACTOR_HOOKS = [
  "updateActor",
  "deleteActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "updateWorldTime",
] as const;

/** The key and the watch of a view that shows one character. */
export const about = (actor: Actor.Implementation, name: string): Pick<View, "key" | "watch"> => ({
  key: `${name}-${actor.uuid}`,
  watch: {
    hooks: ACTOR_HOOKS,
    concerns: (subject) =>
      typeof subject === "number" ||
      subject === actor ||
      (subject instanceof foundry.documents.Item && subject.parent === actor),
  },
});

/** The reason for a disabled button: what the rules would say if it were pressed. */
export const whyNot = (trial: () => unknown): string | undefined =>
  unlessRefused(
    () => void trial(),
    ({ message }) => message,
  );

const stepKey = (actor: Actor.Implementation, step: number | undefined) => `${actor.uuid} ${step}`;

/** Tells of the step that made these entries. What an NPC does is told to the GMs only. */
export const say = (actor: Actor.Implementation, entries: Entry[], lines: string[]): Promise<unknown> =>
  postLines(lines, {
    speaker: { alias: publicName(actor) },
    whisper: actor.hasPlayerOwner ? [] : gmIds(),
    flags: { [MODULE_ID]: { step: stepKey(actor, entries.at(-1)?.step) } },
  });

/** What was said of a step, as far as this user may delete it. */
export const messagesOf = (actor: Actor.Implementation, step: number): ChatMessage.Stored[] =>
  game.messages.contents.filter(
    (message) =>
      textAt(message, flagPath("step")) === stepKey(actor, step) &&
      (game.user.isGM || message.author?.id === game.user.id),
  );
