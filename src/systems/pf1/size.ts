import { numberAt, textAt } from "../paths.js";
import { SIZES } from "../size.js";

/** Version 11 counts the size that a creature has now along the list of sizes. */
export const sizeOf = (actor: unknown): string | undefined =>
  SIZES[numberAt(actor, "system.traits.size.value") ?? -1] ?? textAt(actor, "system.traits.size");
