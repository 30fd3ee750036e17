// What each kind of document adds. Evidence: `client/documents/*.d.mts` in foundry-vtt-types.
import { tokenActor } from "../../shared/delta.js";
import { isGM } from "../../shared/permissions.js";
import { newSource } from "../../shared/schema.js";
import { appliedEffects } from "../../systems/effects.js";
import { SYSTEMS } from "../../systems/index.js";
import { session, userId } from "../connection.js";
import { addSkillRolls } from "../skill-rolls.js";
import { classes, collections, Document, StrictDocument } from "./document.js";
import { sheetFor } from "./sheets.js";
import "./tables.js";

const system = SYSTEMS[session.system];

/** Foundry's server cleans every HTML field. */
const clean = (html) => window.DOMPurify.sanitize(html);

/** Each is built when it is first asked for. */
const tokenActors = new Map();

export class Setting extends StrictDocument {
  static documentName = "Setting";
}

export class User extends StrictDocument {
  static documentName = "User";
  targets = new Set();

  get isGM() {
    return isGM(this);
  }
  get active() {
    return session.active.includes(this.id);
  }
  get isActiveGM() {
    return collections.users.activeGM === this;
  }
  get character() {
    return collections.actors.get(this._source.character) ?? null;
  }
}

export class Actor extends Document {
  static documentName = "Actor";

  static beforeCreate(data) {
    if (!system.actorTypes.includes(data.type))
      throw new Error(`"${data.type}" is not a valid type for a ${system.title} actor.`);
    const {
      _id,
      name,
      type,
      img,
      system: values,
      items,
      effects,
      flags,
      ownership,
      prototypeToken,
    } = system.withDefaults(data);
    const token = { name: prototypeToken?.name || name, actorLink: prototypeToken?.actorLink ?? false };
    return { _id, name, type, img, system: values, items, effects, flags, ownership, prototypeToken: token };
  }

  get isToken() {
    return this.parent !== null;
  }
  get appliedEffects() {
    return appliedEffects(this);
  }
  get token() {
    return this.parent;
  }
  get sheet() {
    return sheetFor(this);
  }

  /** A prepared copy that is stored nowhere. As in an update, an array is replaced whole. */
  clone(changes, { keepId }) {
    const source = { ...this.toObject(), ...structuredClone(changes), ...(!keepId && { _id: null }) };
    return new Actor(source, this.parent);
  }

  /** A token for this actor that is not yet on any scene. */
  async getTokenDocument(data = {}) {
    const source = { ...this.prototypeToken, actorId: this.id, texture: { src: this.img }, ...data };
    return new TokenDocument(newSource("Token", source), null);
  }

  /** The game system derives its values on the live actor, which `toObject()` knows nothing of. */
  prepare() {
    super.prepare();
    // A prototype token with no art takes the actor's (v13 types: `client/documents/actor`).
    this.prototypeToken.texture ??= { src: this.img };
    for (const item of this.items) item.prepare();
    system.prepare(this, (key) => game.settings.get(system.id, key));
    addSkillRolls(system.id, this);
  }

  /** After a change, to the tokens that depend on it, which get no hook (`_updateDependentTokens`). */
  passOn() {
    for (const [token, actor] of tokenActors) {
      const source =
        (this.isToken ? actor === this : actor.id === this.id) && tokenActor(session.world, token._source);
      if (!source) continue;
      for (const [Kind, key] of [
        [Item, "items"],
        [ActiveEffect, "effects"],
      ]) {
        const isSame = (one) => JSON.stringify(actor[key].get(one._id)?._source) === JSON.stringify(one);
        const documents = source[key].map((one) =>
          isSame(one) ? actor[key].get(one._id) : new Kind(one, actor),
        );
        actor[key].clear();
        for (const document of documents) actor[key].set(document.id, document);
        source[key] = documents.map(({ _source }) => _source);
      }
      Object.assign(actor._source, source);
      actor.prepare();
    }
  }

  beforeUpdate(changes) {
    system.preUpdate?.(this, changes);
  }
}

export class Item extends Document {
  static documentName = "Item";

  /** The game system's data model fills in whatever is left out. */
  static beforeCreate(data) {
    return system.withDefaults({ type: system.actorTypes[0], items: [data] }).items[0];
  }

  get sheet() {
    return sheetFor(this);
  }
  get actor() {
    return this.parent;
  }
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  /** v14 would migrate the form of v13 with a warning, and v13 would drop that of v14. */
  static beforeCreate(data) {
    const isNew = session.generation >= 14;
    const [own, other] = isNew ? [data.system?.changes, data.changes] : [data.changes, data.system?.changes];
    const fits = ({ mode, type, value }) =>
      isNew ? typeof type === "string" && !mode : Number.isInteger(mode) && typeof value === "string";
    if (other || own?.some((change) => !fits(change)))
      throw new Error(`These are not the changes of an ActiveEffect in Foundry ${session.generation}.`);
    return data;
  }
}

export class ChatMessage extends StrictDocument {
  static documentName = "ChatMessage";

  static beforeCreate(data) {
    return { author: userId, timestamp: Date.now(), ...data, content: clean(data.content ?? "") };
  }
  beforeUpdate(changes) {
    if (changes.content) changes.content = clean(changes.content);
  }

  get name() {
    return undefined;
  }
  get author() {
    return collections.users.get(this._source.author) ?? null;
  }
  /** A whisper shows to its author too. */
  get visible() {
    return this.whisper.length === 0 || this.whisper.includes(userId) || this._source.author === userId;
  }
  get isContentVisible() {
    return this.visible && (!this.blind || this.whisper.includes(userId));
  }
}

export class Scene extends StrictDocument {
  static documentName = "Scene";
}

export class TokenDocument extends StrictDocument {
  static documentName = "Token";

  /**
   * Walls stop a token that is moved by an update, unless it is told to ignore them (dnd5e
   * `module/data/region-behavior/rotate-area.mjs`). Here any wall on the scene stops it where it stands.
   */
  update(changes, { movement, constrainOptions, ...options } = {}) {
    const constraints =
      game.release.generation < 14 ? movement?.[this.id]?.constrainOptions : constrainOptions;
    const isStopped = this.parent.walls.size > 0 && !constraints?.ignoreWalls;
    return super.update({ ...changes, ...(isStopped && { x: this.x, y: this.y }) }, options);
  }

  get delta() {
    throw new Error("The practice table does not model TokenDocument.delta");
  }
  get actor() {
    const base = collections.actors.get(this.actorId) ?? null;
    if (!base || this.actorLink) return base;
    if (!tokenActors.has(this))
      tokenActors.set(this, new Actor(tokenActor(session.world, this._source), this));
    return tokenActors.get(this);
  }
}

export class WallDocument extends StrictDocument {
  static documentName = "Wall";
}

export class JournalEntry extends StrictDocument {
  static documentName = "JournalEntry";

  get sheet() {
    return sheetFor(this);
  }
}

export class JournalEntryPage extends StrictDocument {
  static documentName = "JournalEntryPage";

  static get TYPES() {
    const declared = ({ id, documentTypes }) =>
      Object.keys(documentTypes?.JournalEntryPage ?? {}).map((name) => `${id}.${name}`);
    return ["text", ...session.manifests.flatMap(declared)];
  }

  static beforeCreate(data) {
    const { type = "text", text, system: given } = data;
    if (!this.TYPES.includes(type)) throw new Error(`"${type}" is not a valid type for a JournalEntryPage.`);
    const values = CONFIG.JournalEntryPage.dataModels[type]?.cleanData(given ?? {}) ?? {};
    return { ...data, system: values, text: { ...text, content: clean(text?.content ?? "") } };
  }
  beforeUpdate(changes) {
    if (changes.system)
      CONFIG.JournalEntryPage.dataModels[this.type].cleanData({ ...this._source.system, ...changes.system });
    if (changes.text?.content) changes.text.content = clean(changes.text.content);
  }

  get sheet() {
    return sheetFor(this);
  }
}

export class Macro extends StrictDocument {
  static documentName = "Macro";
}

for (const Class of [
  Setting,
  User,
  Actor,
  Item,
  ActiveEffect,
  ChatMessage,
  Scene,
  TokenDocument,
  WallDocument,
  JournalEntry,
  JournalEntryPage,
  Macro,
]) {
  classes[Class.documentName] = Class;
}
