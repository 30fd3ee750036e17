// Where the client finds its documents. Evidence: `fromUuid` and `parseUuid` in `{client,common}/utils/helpers.d.mts`.
import { SCHEMA } from "../../shared/schema.js";
import { Collection } from "../../shared/utils/index.js";

/** Foundry's own class for each kind of document. A game system puts its subclass in `CONFIG`. */
export const classes = {};
/** The world's collections, such as `actors`, which are there once `init` is over. */
export const collections = {};
export const packs = new Collection();

export const getDocumentClass = (type) => CONFIG[type]?.documentClass;
export const worldCollection = (type) => collections[SCHEMA[type]?.collection];

/** `.id` is a sibling of the document, or its child, and `.Item.id` is its child. */
function absolute(uuid, relative) {
  const parts = uuid.slice(1).split(".");
  const holder = (relative.parent?.uuid && parts.length % 2 ? relative.parent : relative).uuid;
  if (parts.length % 2 === 0) return [holder, ...parts].join(".");
  const inActor = relative.documentName === "Actor";
  return [inActor ? `${relative.uuid}.Item` : relative.uuid.replace(/\.\w+$/, ""), ...parts].join(".");
}

export function parseUuid(given, { relative } = {}) {
  if (!given) return null;
  let uuid = given.startsWith(".") && relative ? absolute(given, relative) : given;
  const redirect = Object.entries(CONFIG.compendium.uuidRedirects).find(([from]) =>
    uuid.startsWith(`${from}.`),
  );
  if (redirect) uuid = uuid.replace(...redirect);
  const parts = uuid.split(".");
  const isPacked = parts[0] === "Compendium";
  const pack = isPacked ? packs.get(parts.splice(0, 3).slice(1).join(".")) : undefined;
  // An older UUID of a packed document leaves out its type.
  if (isPacked && parts.length % 2) parts.unshift(pack?.documentName);
  const [documentType, documentId, ...embedded] = parts;
  return {
    uuid: pack ? ["Compendium", pack.collection, ...parts].join(".") : uuid,
    collection: isPacked ? pack : worldCollection(documentType),
    ...{ documentType, documentId, embedded, type: parts.at(-2), id: parts.at(-1) },
    ...(embedded.length > 0 && { primaryType: documentType, primaryId: documentId }),
  };
}

export function childOf(parent, type, id) {
  if (!parent) return worldCollection(type)?.get(id);
  if (parent.documentName === "Token" && type === "Actor")
    return parent.actor?.id === id ? parent.actor : undefined;
  return SCHEMA[type] && !SCHEMA[parent.documentName]?.embedded[type]
    ? undefined
    : parent.getEmbeddedDocument(type, id);
}

function descend(document, [type, id, ...rest]) {
  return document && type ? descend(childOf(document, type, id), rest) : (document ?? null);
}

/** For a packed document that has not been fetched, this gives its entry in the index. */
export function fromUuidSync(uuid, options) {
  const { collection, documentId, embedded } = parseUuid(uuid, options) ?? {};
  const document = collection?.get(documentId);
  if (document) return descend(document, embedded);
  if (collection?.index && embedded.length && options?.strict !== false)
    throw new Error(`fromUuidSync cannot retrieve the embedded document "${uuid}" from a compendium.`);
  return (!embedded?.length && collection?.index?.get(documentId)) || null;
}

export async function fromUuid(uuid, options) {
  const { collection, documentId, embedded } = parseUuid(uuid, options) ?? {};
  return descend(
    collection?.index ? await collection.getDocument(documentId) : collection?.get(documentId),
    embedded ?? [],
  );
}
