// Compendium packs, all as if locked. Evidence: `client/documents/collections/compendium-collection.d.mts`.
import { Collection, getProperty, mergeObject } from "../../shared/utils/index.js";
import { request, session } from "../connection.js";
import { makeStrict } from "../strict.js";
import { getDocumentClass, packs } from "./registry.js";

const matches = (source, query) =>
  Object.entries(query).every(([key, wanted]) => {
    const [path, test] = key.split("__");
    const value = getProperty(source, path);
    if (test === "in") return wanted.includes(value);
    return wanted?.constructor === Object ? matches(value ?? {}, wanted) : value === wanted;
  });

export class CompendiumCollection extends Collection {
  locked = true;
  folders = new Collection();
  index = new Collection();
  apps = [];

  constructor({ index, ...metadata }) {
    super();
    this.metadata = metadata;
    this.#addToIndex(index);
  }

  get collection() {
    return this.metadata.id;
  }
  get title() {
    return this.metadata.label;
  }
  get documentName() {
    return this.metadata.type;
  }
  get documentClass() {
    return getDocumentClass(this.documentName);
  }
  get visible() {
    return game.user.isGM || this.metadata.ownership?.PLAYER !== "NONE";
  }
  testUserPermission(user, level) {
    return user.isGM || (this.visible && (CONST.DOCUMENT_OWNERSHIP_LEVELS[level] ?? level) <= 2);
  }
  getUuid(id) {
    return `Compendium.${this.collection}.${this.documentName}.${id}`;
  }

  #addToIndex(entries) {
    for (const entry of entries)
      this.index.set(
        entry._id,
        mergeObject(this.index.get(entry._id) ?? { uuid: this.getUuid(entry._id) }, entry),
      );
  }
  #fetch(wanted) {
    return request("pack", { module: this.metadata.packageName, name: this.metadata.name, ...wanted });
  }
  #document(source) {
    if (!this.has(source._id))
      this.set(source._id, this.documentClass.fromSource(source, { pack: this.collection }));
    return this.get(source._id);
  }

  async getIndex({ fields = [] } = {}) {
    const wanted = [...fields, ...(CONFIG[this.documentName].compendiumIndexFields ?? [])];
    if (wanted.length) this.#addToIndex(await this.#fetch({ fields: wanted }));
    return this.index;
  }
  async getDocument(id) {
    return this.get(id) ?? (await this.getDocuments({ _id: id }))[0] ?? null;
  }
  async getDocuments(query = {}) {
    const sources = await this.#fetch({ ids: query._id__in ?? (query._id && [query._id]) });
    return sources.filter((source) => matches(source, query)).map((source) => this.#document(source));
  }
}
makeStrict(CompendiumCollection);

for (const { id: packageName, packs: own } of [session.realSystem ?? [], ...session.manifests].flat()) {
  const packageType = packageName === session.system ? "system" : "module";
  for (const pack of own) {
    const id = `${packageName}.${pack.name}`;
    packs.set(id, new CompendiumCollection({ flags: {}, ...pack, id, packageName, packageType }));
  }
}
