// Every kind of document, and the small ones themselves. Evidence: `client/documents/*.d.mts` in foundry-vtt-types.
import { isGM } from "../../shared/permissions.js";
import { session, userId } from "../connection.js";
import { ActiveEffect } from "./active-effect.js";
import { Actor, Item } from "./actor.js";
import { ChatMessage, cleanHTML } from "./chat-message.js";
import { Combat, Combatant, CombatantGroup } from "./combat.js";
import { classes, collections, Document } from "./document.js";
import { Scene, TokenDocument, WallDocument } from "./scene.js";
import { RollTable, TableResult } from "./tables.js";

export { ActiveEffect, Actor, ChatMessage, Item, TokenDocument };

export class Setting extends Document {
  static documentName = "Setting";
}

export class Folder extends Document {
  static documentName = "Folder";
  static SORTING_MODES = ["a", "m"];

  get contents() {
    return game.collections.get(this.type).filter(({ folder }) => folder === this);
  }
  get ancestors() {
    return this.folder ? [this.folder, ...this.folder.ancestors] : [];
  }
}

/** What a plain player may do in a new world (`USER_PERMISSIONS` in `common/constants.d.mts`). */
const FOR_PLAYERS = ["MESSAGE_WHISPER", "MACRO_SCRIPT", "TEMPLATE_CREATE", "SHOW_CURSOR", "PING_CANVAS"];

export class User extends Document {
  static documentName = "User";
  targets = new Set();

  get isGM() {
    return isGM(this);
  }
  get isSelf() {
    return this.id === userId;
  }
  get active() {
    return session.active.includes(this.id);
  }
  get isActiveGM() {
    return collections.users.activeGM === this;
  }
  hasRole(role) {
    return this.role >= (CONST.USER_ROLES[role] ?? role);
  }
  hasPermission(permission) {
    return this.isGM || FOR_PLAYERS.includes(permission);
  }
  can(action) {
    return this.hasPermission(action);
  }
}

export class JournalEntry extends Document {
  static documentName = "JournalEntry";

  async _preCreate() {
    const pages = this.pages.map(({ id, text }) => ({ _id: id, text: { content: cleanHTML(text.content) } }));
    this.updateSource({ pages });
  }
}

export class JournalEntryPage extends Document {
  static documentName = "JournalEntryPage";

  /** Foundry would silently drop a field that is not in the schema. */
  static _checkKitsData({ type, system = {} }) {
    const unknown = Object.keys(system).find(
      (key) => !CONFIG.JournalEntryPage.dataModels[type]?.schema.has(key),
    );
    if (unknown) throw new Error(`A page of the type "${type}" has no field "${unknown}".`);
  }

  async _preCreate(...details) {
    this.updateSource({ "text.content": cleanHTML(this.text.content) });
    return super._preCreate(...details);
  }
  async _preUpdate(changes, ...details) {
    if (changes.text?.content) changes.text.content = cleanHTML(changes.text.content);
    return super._preUpdate(changes, ...details);
  }
}

export class Macro extends Document {
  static documentName = "Macro";
}

for (const Class of [
  ...[Setting, Folder, User, Actor, Item, ActiveEffect, ChatMessage, Scene, TokenDocument, WallDocument],
  ...[Combat, Combatant, CombatantGroup, RollTable, TableResult, JournalEntry, JournalEntryPage, Macro],
]) {
  classes[Class.documentName] = Class;
}
