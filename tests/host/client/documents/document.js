// A client's copy of each document. Evidence: `common/abstract/document.d.mts` and
// `client/documents/abstract/client-document.d.mts`.
import { ForcedDeletion } from "../../shared/changes.js";
import { DataModel, TypeDataModel } from "../../shared/data/model.js";
import { fieldsOf } from "../../shared/data/schemas.js";
import { levelOf, LEVELS, mayWrite } from "../../shared/permissions.js";
import { SCHEMA } from "../../shared/schema.js";
import { getProperty } from "../../shared/utils/index.js";
import { session } from "../connection.js";
import { makeStrict } from "../strict.js";
import { DocumentCollection } from "./collections.js";
import { collections, fromUuid, getDocumentClass, packs, worldCollection } from "./registry.js";
import { sheetFor } from "./sheets.js";
import { chainTo, create, remove, update } from "./writes.js";

export { classes, collections, fromUuidSync } from "./registry.js";

const schemas = {};
const hidden = (value) => ({ value, writable: true });
const modelOf = (document) =>
  document.schema.has("system") && document.system instanceof TypeDataModel ? document.system : undefined;

export class Document extends DataModel {
  static LOCALIZATION_PREFIXES = ["DOCUMENT"];

  /** A document that a collection holds is prepared by its parent, or once the whole world is loaded. */
  constructor(data, { isHeld = false, ...context } = {}) {
    super(data, { ...context, isClean: false });
    if (!isHeld) this._safePrepareData();
  }

  static defineSchema() {
    return fieldsOf(this.documentName, session.generation);
  }
  /** A game system's subclass shares the schema of Foundry's class. */
  static get schema() {
    return (schemas[this.documentName] ??= super.schema);
  }
  static get metadata() {
    const { documentName: name } = this;
    const { collection, embedded } = SCHEMA[name];
    const holder = Object.values(SCHEMA).find((one) => one.embedded[name]);
    const label = `DOCUMENT.${name}`;
    return {
      name,
      label,
      labelPlural: `${label}s`,
      embedded,
      collection: collection ?? holder.embedded[name],
    };
  }
  static get implementation() {
    return getDocumentClass(this.documentName);
  }
  static get hasTypeData() {
    return this.schema.has("system");
  }
  static get TYPES() {
    return game.documentTypes[this.documentName] ?? [];
  }
  static get collectionName() {
    return this.metadata.collection;
  }
  static canUserCreate(user) {
    return user.isGM;
  }

  _configure({ pack = this.parent?.pack ?? null }) {
    const lists = Object.entries(SCHEMA[this.documentName].embedded);
    const own = Object.fromEntries(lists.map(([type, key]) => [key, new DocumentCollection(type, this)]));
    Object.defineProperties(this, { pack: hidden(pack), collections: hidden(own), apps: hidden({}) });
  }
  _initialize({ isHeld, ...options } = {}) {
    const isNew = !Object.hasOwn(this, "_id");
    super._initialize(options);
    if (!isHeld && !isNew) this._safePrepareData();
  }

  get documentName() {
    return this.constructor.documentName;
  }
  get id() {
    return this._source._id;
  }
  get uuid() {
    const holder = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return `${holder ? `${holder}.` : ""}${this.documentName}.${this.id}`;
  }
  get link() {
    return `@UUID[${this.uuid}]{${this.name}}`;
  }
  get isEmbedded() {
    return this.parent !== null;
  }
  get inCompendium() {
    return this.pack !== null;
  }
  get compendium() {
    return packs.get(this.pack) ?? null;
  }
  get collection() {
    if (this.parent) return this.parent.collections[this.constructor.collectionName];
    return this.compendium ?? worldCollection(this.documentName);
  }
  get sheet() {
    return sheetFor(this);
  }

  getUserLevel(user = game.user) {
    return this.pack && !user.isGM ? LEVELS.OBSERVER : levelOf(session.world, user._source, chainTo(this));
  }
  testUserPermission(user, level, { exact = false } = {}) {
    const [has, needs] = [this.getUserLevel(user), LEVELS[level] ?? level];
    return exact ? has === needs : has >= needs;
  }
  canUserModify(user, action, data = {}) {
    return mayWrite(
      session.world,
      user._source,
      action,
      chainTo(this),
      action === "create" ? this._source : data,
    );
  }
  get permission() {
    return this.getUserLevel();
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get limited() {
    return this.testUserPermission(game.user, "LIMITED", { exact: true });
  }
  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }
  get hasPlayerOwner() {
    return collections.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  _safePrepareData() {
    try {
      this.prepareData();
    } catch (error) {
      console.error(`Failed data preparation for ${this.uuid}.`, error);
    }
  }
  prepareData() {
    modelOf(this)?.prepareBaseData();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    modelOf(this)?.prepareDerivedData();
    this.prepareDerivedData();
  }
  prepareBaseData() {}
  prepareEmbeddedDocuments() {
    for (const collection of Object.values(this.collections))
      collection.forEach((one) => one._safePrepareData());
  }
  prepareDerivedData() {}

  clone(changes = {}, { save = false, keepId = false, addSource: _, ...context } = {}) {
    const copy = super.clone(
      { ...changes, ...(!keepId && { _id: null }) },
      { pack: this.pack, strict: false, ...context },
    );
    return save ? this.constructor.create(copy.toObject(), { parent: copy.parent, keepId }) : copy;
  }

  getFlag(scope, key) {
    return getProperty(this.flags[scope], key);
  }
  setFlag(scope, key, value) {
    return this.update({ flags: { [scope]: { [key]: value } } });
  }
  unsetFlag(scope, key) {
    const path = `flags.${scope}.${key}`;
    return this.update(
      session.generation < 14 ? { [path.replace(/[^.]+$/, "-=$&")]: null } : { [path]: new ForcedDeletion() },
    );
  }

  getEmbeddedCollection(name) {
    const collection = this.collections[SCHEMA[this.documentName].embedded[name] ?? name];
    if (!collection)
      throw new Error(`${name} is not a valid embedded Document within the ${this.documentName} Document`);
    return collection;
  }
  getEmbeddedDocument(name, id, options) {
    return this.getEmbeddedCollection(name).get(id, options);
  }

  static createDocuments(data = [], options = {}) {
    return create(this.implementation, data, options);
  }
  static updateDocuments(updates = [], options = {}) {
    return update(this.implementation, updates, options);
  }
  static deleteDocuments(ids = [], options = {}) {
    return remove(this.implementation, ids, options);
  }
  static async create(data, options) {
    const created = await this.implementation.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }
  /** Resolves to undefined when nothing differed. */
  async update(changes = {}, options = {}) {
    const context = { ...options, parent: this.parent, pack: this.pack };
    return (await this.constructor.updateDocuments([{ ...changes, _id: this.id }], context))[0];
  }
  async delete(options = {}) {
    return (
      await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent, pack: this.pack })
    )[0];
  }
  async createEmbeddedDocuments(type, data, options) {
    return getDocumentClass(type).createDocuments(data, { ...options, parent: this, pack: this.pack });
  }
  async updateEmbeddedDocuments(type, updates, options) {
    return getDocumentClass(type).updateDocuments(updates, { ...options, parent: this, pack: this.pack });
  }
  async deleteEmbeddedDocuments(type, ids, options) {
    return getDocumentClass(type).deleteDocuments(ids, { ...options, parent: this, pack: this.pack });
  }
  async deleteDialog() {
    const window = { title: `Delete ${this.name}` };
    const content = "<p>It cannot be brought back.</p>";
    return (await foundry.applications.api.DialogV2.confirm({ window, content })) && this.delete();
  }

  render(force = false, context = {}) {
    for (const app of Object.values(this.apps)) void app.render(force, context);
  }
  toDragData() {
    return { type: this.documentName, ...(this.id ? { uuid: this.uuid } : { data: this.toObject() }) };
  }
  static async fromDropData({ data, uuid }) {
    return data ? new this.implementation(data) : fromUuid(uuid);
  }
  getRelativeUUID(relative) {
    if (this.parent === relative) return `.${this.documentName}.${this.id}`;
    return this.parent && this.parent === relative.parent ? `.${this.id}` : this.uuid;
  }
  toAnchor({ name = this.name, classes = [], dataset = {} } = {}) {
    const anchor = Object.assign(document.createElement("a"), { textContent: name, draggable: true });
    anchor.classList.add("content-link", ...classes);
    Object.assign(
      anchor.dataset,
      { link: "", uuid: this.uuid, id: this.id, type: this.documentName },
      dataset,
    );
    return anchor;
  }
}

// Each step of a document's life is passed on to its data model. The steps for a whole batch do nothing by themselves.
for (const action of ["Create", "Update", "Delete"]) {
  Object.assign(Document.prototype, {
    async [`_pre${action}`](...details) {
      return modelOf(this)?.[`_pre${action}`](...details);
    },
    [`_on${action}`](...details) {
      modelOf(this)?.[`_on${action}`](...details);
    },
    [`_pre${action}DescendantDocuments`]() {},
    [`_on${action}DescendantDocuments`]() {},
  });
  Object.assign(Document, { async [`_pre${action}Operation`]() {}, async [`_on${action}Operation`]() {} });
}

// These are left out because adapters probe them for what only some game systems have.
makeStrict(Document, ({ documentName }) => !["Actor", "Item", "ActiveEffect"].includes(documentName));
