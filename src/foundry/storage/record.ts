import * as v from "valibot";
import { Refusal } from "../../rules/refusal.js";

export interface RecordType<Data> {
  id: string;
  schema: v.GenericSchema<unknown, Data>;
  /** `migrations[0]` turns format 1 into format 2, and so on. The present format is one more than their number. */
  migrations: readonly ((data: unknown) => unknown)[];
}

export const defineRecord = <Data>(
  id: string,
  schema: v.GenericSchema<unknown, Data>,
  migrations: RecordType<Data>["migrations"] = [],
): RecordType<Data> => ({ id, schema, migrations });

const effectSchema = v.object({ id: v.string(), kind: v.string(), data: v.unknown() });

/** Something that a change means for a second document. */
export type Effect = v.InferOutput<typeof effectSchema>;

const envelopeSchema = v.object({
  version: v.pipe(v.number(), v.integer(), v.minValue(1)),
  data: v.unknown(),
  requests: v.optional(v.array(v.string())),
  pending: v.optional(v.array(effectSchema)),
});

export interface Stored<Data> {
  data: Data;
  /** The latest requests that changed it, so that one sent twice counts once. */
  requests?: string[] | undefined;
  /** Effects not yet carried out. */
  pending?: Effect[] | undefined;
}

/** Refuses a record that is damaged or from a later version, so that nobody overwrites it. */
export function decode<Data>(type: RecordType<Data>, text: string): Stored<Data> {
  try {
    const json: unknown = JSON.parse(text);
    const { version } = v.parse(v.pick(envelopeSchema, ["version"]), json);
    if (version > type.migrations.length + 1) throw new Refusal("record.newer");
    const { data, requests, pending } = v.parse(envelopeSchema, json);
    const migrated = type.migrations.slice(version - 1).reduce((old, migrate) => migrate(old), data);
    return { data: v.parse(type.schema, migrated), requests, pending };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("record.damaged");
  }
}

/** As text, because an update merges objects, replaces arrays and expands dotted keys. */
export function encode<Data>(type: RecordType<Data>, { data, requests, pending }: Stored<Data>): string {
  const text = JSON.stringify({
    version: type.migrations.length + 1,
    data,
    requests,
    pending: pending?.length ? pending : undefined,
  });
  // Better to fail now than to store what could not be opened.
  v.parse(type.schema, (JSON.parse(text) as { data: unknown }).data);
  return text;
}
