// The two records that other features' rolls read at once, and that therefore load at start-up.
import * as v from "valibot";
import { defineRecord } from "../../foundry/storage/record.js";
import { actorRecord, worldRecord } from "../../foundry/storage/shelves.js";
import { modifierSchema, type Modifier } from "../../rules/dice/modifiers.js";

/** Only the options that the GM has set. `options.ts` has the defaults. */
export const optionsRecord = defineRecord(
  "tableOptions",
  v.record(v.string(), v.union([v.boolean(), v.string()])),
);
export const chosenOptions = worldRecord(optionsRecord, {});

/** By id. A modifier's Active Effect or item, if it has one, has the same id. */
export const modifiersRecord = defineRecord("modifiers", v.record(v.string(), modifierSchema));

export const heldBy = (actor: Actor.Implementation) => actorRecord(modifiersRecord, actor, {}).get();

export const modifiersOf = (actor: Actor.Implementation | undefined): Modifier[] =>
  Object.values(actor ? heldBy(actor) : {}).map((held) => ({
    ...held,
    onSheet: actor?.effects.get(held.id)?.disabled === false,
  }));
