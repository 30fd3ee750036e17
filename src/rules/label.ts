import * as v from "valibot";

export const labelSchema = v.union([v.object({ key: v.string() }), v.object({ text: v.string() })]);

/** What a number is called: a key in a language file, or words that a person typed. */
export type Label = v.InferOutput<typeof labelSchema>;

/** One of the kit's own names for a number. Cards store these keys, so they are never renamed. */
export const term = (name: string): Label => ({ key: `REFKIT.Term.${name}` });
