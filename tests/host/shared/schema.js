// Where each kind of document is kept. Evidence: each document's `metadata` in `common/documents/*.d.mts`.
import { SchemaField } from "./data/fields.js";
import { DOCUMENT_NAMES, fieldsOf } from "./data/schemas.js";
import { tokenActor } from "./delta.js";
import { deepClone, duplicate, randomID } from "./utils/index.js";

export { randomID };

const COLLECTIONS = {
  User: "users",
  Setting: "settings",
  Folder: "folders",
  Actor: "actors",
  Item: "items",
  ChatMessage: "messages",
  Scene: "scenes",
  Combat: "combats",
  RollTable: "tables",
  JournalEntry: "journal",
  Macro: "macros",
};

/** The fields are those of v13, which a client of v14 migrates. */
export const SCHEMA = Object.fromEntries(
  DOCUMENT_NAMES.map((type) => {
    const schema = new SchemaField(fieldsOf(type, 13));
    const lists = schema.values().filter((field) => field.constructor.hierarchical);
    const embedded = Object.fromEntries(lists.map(({ documentName, name }) => [documentName, name]));
    return [type, { collection: COLLECTIONS[type], embedded, schema }];
  }),
);

/** Foundry would silently drop a field that the document lacks. */
export function requireKnownFields(type, data, schema = SCHEMA[type].schema) {
  const unknown = Object.keys(data).find((key) => key !== "_stats" && !schema.has(key.replace(/^==/, "")));
  if (unknown) throw new Error(`The practice table's ${type} has no field "${unknown}".`);
}

/** A complete source from what was given, to put in a world before anybody has joined. */
export function newSource(type, data) {
  requireKnownFields(type, data);
  const { schema, embedded } = SCHEMA[type];
  const source = schema.clean({ ...deepClone(data), _id: data._id || randomID() });
  for (const [childType, key] of Object.entries(embedded))
    source[key] = source[key].map((child) => newSource(childType, child));
  const failure = schema.validate(source);
  if (failure) throw new Error(`${type} validation errors: ${failure.message}`);
  return duplicate(source);
}

/** The list that holds documents of a type: in the world, or in a parent. A token's actor is made anew each time. */
export function siblingsIn(world, { source: parent = world, type: parentType } = {}, type) {
  if (parentType === "Token" && type === "Actor") return [tokenActor(world, parent) ?? []].flat();
  const list = parent[parentType ? SCHEMA[parentType].embedded?.[type] : SCHEMA[type]?.collection];
  if (!list) throw new Error(`A ${type} cannot be kept in ${parentType ?? "the world"}.`);
  return list;
}

/** Every source on the way to a UUID, outermost first. */
export function sourcesAlong(world, uuid) {
  const parts = uuid ? uuid.split(".") : [];
  const chain = [];
  for (let i = 0; i < parts.length; i += 2) {
    const parent = chain.at(-1);
    const source = siblingsIn(world, parent, parts[i]).find(({ _id }) => _id === parts[i + 1]);
    if (!source) throw new Error(`${parts[i]} "${parts[i + 1]}" does not exist!`);
    chain.push({ type: parts[i], source });
  }
  return chain;
}
