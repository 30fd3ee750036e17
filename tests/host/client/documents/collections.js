// Evidence: `common/abstract/embedded-collection.d.mts` and `client/documents/abstract/*-collection.d.mts`.
import { SCHEMA } from "../../shared/schema.js";
import { Collection, mergeObject } from "../../shared/utils/index.js";
import { session } from "../connection.js";
import { collections, getDocumentClass } from "./registry.js";
import { DocumentSheetConfig } from "./sheets.js";

/** Documents, and the list of their sources, kept in step. */
export class DocumentCollection extends Collection {
  constructor(documentName, parent = null) {
    super();
    Object.defineProperties(this, {
      documentName: { value: documentName },
      model: { value: parent },
      _source: { value: [], writable: true },
    });
  }

  invalidDocumentIds = new Set();
  apps = [];

  get documentClass() {
    return getDocumentClass(this.documentName);
  }
  get documentsByType() {
    const types = this.documentClass.TYPES.map((type) => [type, []]);
    return { ...Object.fromEntries(types), ...Object.groupBy(this.values(), ({ type }) => type) };
  }

  /** A document whose source is still here stays the same object. One that cannot be read is left out. */
  initialize(sources, { strict = false } = {}) {
    const known = new Map(this.map((document) => [document._source, document]));
    this.clear();
    this._source = sources;
    sources.forEach((source, i) => {
      try {
        const kept = known.get(source);
        kept?._initialize({ isHeld: true });
        const context = { parent: this.model, strict, isHeld: true };
        const document = kept ?? new this.documentClass(source, context);
        sources[i] = document._source;
        super.set(document.id, document);
      } catch (error) {
        if (strict) throw error;
        this.invalidDocumentIds.add(source._id);
        console.error(`Failed to initialize ${this.documentName} [${source._id}]`, error);
      }
    });
    return this;
  }

  set(id, document) {
    const at = this.has(id) ? this._source.findIndex(({ _id }) => _id === id) : this._source.length;
    this._source[at] = document._source;
    return super.set(id, document);
  }
  delete(id) {
    this._source.findSplice(({ _id }) => _id === id);
    return super.delete(id);
  }
  toObject(source = true) {
    return this.map((document) => document.toObject(source));
  }
  render() {}
}

export class WorldCollection extends DocumentCollection {
  static registerSheet(...details) {
    DocumentSheetConfig.registerSheet(getDocumentClass(this.documentName), ...details);
  }
  static unregisterSheet(...details) {
    DocumentSheetConfig.unregisterSheet(getDocumentClass(this.documentName), ...details);
  }

  /** A packed document as the data for a new one in the world. */
  fromCompendium(document, { keepId = false } = {}) {
    const { _id, folder, sort, ownership, ...data } = document.toObject?.() ?? document;
    if (document.pack) data._stats = { ...data._stats, compendiumSource: document.uuid };
    return keepId ? { ...data, _id } : data;
  }
  async importFromCompendium(pack, id, changes = {}, options = {}) {
    const data = mergeObject(this.fromCompendium(await pack.getDocument(id), options), changes);
    return this.documentClass.create(data, { ...options, fromCompendium: true, keepEmbeddedIds: true });
  }
}

export class Actors extends WorldCollection {
  static documentName = "Actor";

  /** The actors of the unlinked tokens on the scene, by the tokens' ids. */
  get tokens() {
    const unlinked = canvas.scene?.tokens.filter(({ actorLink, actor }) => actor && !actorLink) ?? [];
    return Object.fromEntries(unlinked.map(({ id, actor }) => [id, actor]));
  }
}

export class Items extends WorldCollection {
  static documentName = "Item";
}

export class Users extends WorldCollection {
  /** The connected GM of the highest role (foundryvtt/foundryvtt issue 11242). */
  get activeGM() {
    return this.filter(({ isGM, active }) => isGM && active).sort((a, b) => b.role - a.role)[0] ?? null;
  }
  get players() {
    return this.filter(({ isGM }) => !isGM);
  }
}

export class WorldSettings extends WorldCollection {
  getSetting(key, user = null) {
    return this.find((setting) => setting.key === key && setting.user === user);
  }
  getItem(key, user) {
    return this.getSetting(key, user)?._source.value ?? null;
  }
}

export class Scenes extends WorldCollection {
  get active() {
    return this.find(({ active }) => active);
  }
  get current() {
    return this.active;
  }
  get viewed() {
    return this.active;
  }
}

/** Every document is built before any is prepared, since preparing one may look at another. */
export function loadDocuments() {
  const kept = Object.entries(SCHEMA).filter(([, { collection }]) => collection);
  for (const [type, { collection }] of kept) {
    collections[collection] = new CONFIG[type].collection(type);
    game.collections.set(type, collections[collection]);
  }
  for (const [, { collection }] of kept) collections[collection].initialize(session.world[collection]);
  for (const [, { collection }] of kept)
    collections[collection].forEach((document) => document._safePrepareData());
}
