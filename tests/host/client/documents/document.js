// A client's copy of each document. Evidence: `common/abstract/{document,backend}.d.mts` and `client/hooks.d.mts`.
import { DELETE, difference, expand, isPlain, merge } from "../../shared/changes.js";
import { keepInDelta } from "../../shared/delta.js";
import { levelOf, LEVELS } from "../../shared/permissions.js";
import { newSource, SCHEMA, siblingsIn } from "../../shared/schema.js";
import { Collection } from "../../systems/support.js";
import { request, session } from "../connection.js";
import { Hooks } from "../hooks.js";
import { makeStrict, onlyOptions } from "../strict.js";

export const classes = {};
export const collections = {};

export class ForcedDeletion {}

/** Each generation has its own way to delete a key, and the other's is an error here. */
function withDeletions(value) {
  if (value instanceof ForcedDeletion) return DELETE;
  if (!isPlain(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => {
    if (!/^(-=|==)/.test(key)) return [key, withDeletions(inner)];
    if (session.generation >= 14 || key.startsWith("=="))
      throw new Error(`The key "${key}" is deprecated, or is not modelled.`);
    return [key.slice(2), DELETE];
  });
  return Object.fromEntries(entries);
}

const chainTo = (document) =>
  document ? [...chainTo(document.parent), { type: document.documentName, source: document._source }] : [];

const asJson = (data) => JSON.parse(JSON.stringify(data));

/** Only on the client that writes. A listener may alter what is written, and `false` cancels. */
const allows = (hook, ...args) => Hooks.call(hook, ...args, game.user.id);

async function write(action, type, parent, entries, options = {}) {
  onlyOptions(`${action} ${type}`, options, ["keepId", "keepEmbeddedIds", "render"]);
  if (action === "create") {
    entries = entries.flatMap((entry) => {
      const document = new classes[type](newSource(type, entry), parent);
      return allows(`preCreate${type}`, document, entry, options) ? [document.toObject()] : [];
    });
  }
  if (action === "delete") {
    const documents = entries.map((id) => childOf(parent, type, id));
    entries = entries.filter((_, i) => !documents[i] || allows(`preDelete${type}`, documents[i], options));
  }
  if (entries.length === 0) return [];
  return request(
    "modifyDocument",
    { action, type, parentUuid: parent?.uuid ?? null, entries, options },
    applyWrite,
  );
}

export class Document {
  apps = {};

  constructor(source, parent) {
    // Not enumerable, so that a spread or a search of a document finds no way back up.
    Object.defineProperties(this, { _source: { value: source }, parent: { value: parent } });
    for (const [type, key] of Object.entries(SCHEMA[this.documentName].embedded ?? {})) {
      this[key] = collect(type, source[key], this);
    }
    this.prepare();
  }

  static get implementation() {
    return this;
  }
  get documentName() {
    return this.constructor.documentName;
  }
  get id() {
    return this._source._id;
  }
  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get hasPlayerOwner() {
    return collections.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  /** Live values are copies, so changing one changes nothing that is stored. */
  prepare() {
    for (const key of ["flags", ...Object.keys(SCHEMA[this.documentName].fields)]) {
      if (!(key in Object.getPrototypeOf(this))) this[key] = structuredClone(this._source[key]);
    }
  }

  toObject() {
    return structuredClone(this._source);
  }

  static fromSource(source) {
    return new this(source, null);
  }

  updateSource(changes, { recursive = true } = {}) {
    if (!recursive) replaceFields(this, asJson(changes));
    else merge(this._source, asJson(withDeletions(expand(changes))));
    this.prepare();
  }

  render() {
    for (const app of Object.values(this.apps)) void app.render();
  }

  testUserPermission(user, level) {
    return levelOf(session.world, user._source, chainTo(this)) >= (LEVELS[level] ?? level);
  }

  /** What a kind of document does to the data of a new one, and to changes, before they are sent. */
  static beforeCreate(data) {
    return data;
  }
  beforeUpdate() {}

  static async createDocuments(data, { parent = null, ...options } = {}) {
    return write(
      "create",
      this.documentName,
      parent,
      data.map((entry) => this.beforeCreate(expand(asJson(entry)), parent)),
      options,
    );
  }
  static async create(data, options) {
    return (await this.createDocuments([data], options))[0];
  }

  static async updateDocuments(updates, { parent = null, ...options } = {}) {
    const entries = updates.flatMap(({ _id, ...given }) => {
      const document = childOf(parent, this.documentName, _id);
      if (!document) throw new Error(`${this.documentName} "${_id}" does not exist!`);
      const wanted = { ...expand(given), _id };
      if (!allows(`preUpdate${this.documentName}`, document, wanted, options)) return [];
      const changes = asJson(withDeletions(expand(wanted)));
      document.beforeUpdate(changes);
      const changed = difference(document._source, changes);
      return changed ? [{ ...changed, _id }] : [];
    });
    return write("update", this.documentName, parent, entries, options);
  }
  /** Resolves to undefined when nothing differed. */
  async update(changes, options) {
    return (
      await this.constructor.updateDocuments([{ ...changes, _id: this.id }], {
        ...options,
        parent: this.parent,
      })
    )[0];
  }
  static deleteDocuments(ids, { parent = null, ...options } = {}) {
    return write("delete", this.documentName, parent, ids, options);
  }
  async delete(options) {
    return (await write("delete", this.documentName, this.parent, [this.id], options))[0];
  }

  createEmbeddedDocuments(type, data, options) {
    return classes[type].createDocuments(data, { ...options, parent: this });
  }
  updateEmbeddedDocuments(type, updates, options) {
    return classes[type].updateDocuments(updates, { ...options, parent: this });
  }
  deleteEmbeddedDocuments(type, ids, options) {
    return write("delete", type, this, ids, options);
  }
}

/** Actors and items are left out, because adapters probe them for what only some game systems have. */
export class StrictDocument extends Document {}
makeStrict(StrictDocument);
Object.defineProperties(StrictDocument.prototype, {
  ...Object.getOwnPropertyDescriptors(Document.prototype),
  constructor: { value: StrictDocument },
});

const collect = (type, sources, parent) =>
  new Collection(sources.map((source) => [source._id, new classes[type](source, parent)]));

/** An embedded document that stays is merged, and not replaced (foundryvtt/foundryvtt issue 14373). */
function replaceFields(document, fields) {
  Object.assign(document._source, fields);
  for (const [type, key] of Object.entries(SCHEMA[document.documentName].embedded ?? {})) {
    const children = fields[key]?.map((source) => {
      const child = document[key].get(source._id);
      if (child) replaceFields(child, merge(child.toObject(), source));
      child?.prepare();
      return child ?? new classes[type](source, document);
    });
    if (!children) continue;
    document[key].clear();
    for (const child of children) document[key].set(child.id, child);
    document._source[key] = children.map(({ _source }) => _source);
  }
}

/** It keeps the list of sources in step. Evidence: `client/documents/abstract/document-collection.d.mts`. */
export class WorldCollection extends Collection {
  invalidDocumentIds = new Set();

  constructor(sources) {
    super();
    this._source = sources;
  }
  set(id, document) {
    if (!this._source.includes(document._source)) this._source.push(document._source);
    return super.set(id, document);
  }
  delete(id) {
    const index = this._source.indexOf(this.get(id)?._source);
    if (index >= 0) this._source.splice(index, 1);
    return super.delete(id);
  }
}

const collectionIn = (parent, type) =>
  parent ? parent[SCHEMA[parent.documentName].embedded[type]] : collections[SCHEMA[type].collection];

function childOf(parent, type, id) {
  if (parent?.documentName === "Token" && type === "Actor")
    return parent.actor?.id === id ? parent.actor : undefined;
  return (
    (parent ? SCHEMA[parent.documentName].embedded?.[type] : SCHEMA[type]?.collection) &&
    collectionIn(parent, type).get(id)
  );
}

export function fromUuidSync(uuid) {
  const parts = uuid.split(".");
  let document = null;
  for (let i = 0; i < parts.length; i += 2)
    if (!(document = childOf(document, parts[i], parts[i + 1]))) return null;
  return document;
}

export function loadDocuments() {
  for (const [type, { collection }] of Object.entries(SCHEMA)) {
    if (!collection) continue;
    collections[collection] ??= new Collection();
    for (const [id, document] of collect(type, session.world[collection], null).entries())
      collections[collection].set(id, document);
  }
}

/** Applies what the server has written, then tells hooks and open sheets. */
export function applyWrite({ action, type, parentUuid, entries, options, userId: writer }) {
  const parent = parentUuid && fromUuidSync(parentUuid);
  if (parentUuid && !parent) return [];
  const siblings = siblingsIn(session.world, chainTo(parent).at(-1), type);
  // A client that missed a document's creation cannot apply what follows.
  if (action !== "create") entries = entries.filter((entry) => childOf(parent, type, entry._id ?? entry));
  const documents = entries.map((entry) => {
    if (action === "create") {
      siblings.push(entry);
      return collectionIn(parent, type).set(entry._id, new classes[type](entry, parent)).get(entry._id);
    }
    const document = childOf(parent, type, entry._id ?? entry);
    if (action === "update") merge(document._source, entry);
    else {
      siblings.splice(siblings.indexOf(document._source), 1);
      collectionIn(parent, type).delete(entry);
    }
    return document;
  });

  const ancestors = [];
  for (let link = parent; link; link = link.parent) ancestors.push(link);
  keepInDelta(session.world, chainTo(parent), { type, entries });
  for (const document of [...(action === "update" ? documents : []), ...ancestors]) {
    document.prepare();
    if (document.documentName === "Actor") document.passOn();
  }
  documents.forEach((document, i) => {
    Hooks.callAll(
      `${action}${type}`,
      document,
      ...(action === "update" ? [entries[i]] : []),
      { ...options, parent },
      writer,
    );
    for (const app of Object.values(document.apps))
      void (action === "delete" ? app.close() : options.render !== false && app.render());
  });
  if (options.render !== false)
    for (const app of ancestors.flatMap(({ apps }) => Object.values(apps))) void app.render();
  return documents;
}
