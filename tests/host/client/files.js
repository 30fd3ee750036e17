// Documents from compendium packs, and downloads. Evidence: `client/utils/helpers.d.mts`.
import { newSource } from "../shared/schema.js";
import { Collection } from "../systems/support.js";
import { request, session } from "./connection.js";
import { classes, fromUuidSync } from "./documents/document.js";
import { strict } from "./strict.js";
import { h } from "./ui/dom.js";

const cached = new Map();

export const mayOpen = ({ ownership }) => game.user.isGM || ownership?.PLAYER !== "NONE";

/** Evidence: `client/documents/collections/compendium-collection.d.mts`. */
function packOf(id, pack) {
  const entry = (one) => [one._id, { ...one, uuid: `Compendium.${id}.${pack.type}.${one._id}` }];
  return strict(id, {
    documentName: pack.type,
    title: pack.label,
    get visible() {
      return mayOpen(pack);
    },
    ...(pack.index && { index: new Collection(pack.index.map(entry)) }),
  });
}

export const packs = new Collection(
  session.manifests.flatMap(({ id, packs }) =>
    packs.map((pack) => [`${id}.${pack.name}`, packOf(`${id}.${pack.name}`, pack)]),
  ),
);

export async function fromUuid(uuid) {
  const [scope, module, name, type, id] = uuid.split(".");
  if (scope !== "Compendium") return fromUuidSync(uuid);
  const source = (await request("pack", { module, name })).find(({ _id }) => _id === id);
  if (!source) return null;
  if (!cached.has(uuid)) {
    // Everybody may read a pack's documents here, and nobody may write them, as if every pack were locked.
    const document = new classes[type]({ ...newSource(type, source), ownership: { default: 2 } }, null);
    for (const each of [document, ...(source.pages ? document.pages : [])])
      Object.defineProperty(each, "isOwner", { value: false });
    Object.defineProperty(document, "uuid", { value: uuid });
    cached.set(uuid, document);
  }
  return cached.get(uuid);
}

export function saveDataToFile(data, type, download) {
  h("a", { href: URL.createObjectURL(new Blob([data], { type })), download }).click();
}
