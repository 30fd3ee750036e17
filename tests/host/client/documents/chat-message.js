// Evidence: `client/documents/chat-message.d.mts`; for the markup, the selectors in dnd5e's `documents/chat-message.mjs`.
import { userId } from "../connection.js";
import { Hooks } from "../hooks.js";
import { h, iconButton } from "../ui/dom.js";
import { Document } from "./document.js";
import { collections } from "./registry.js";

/** Foundry's server cleans every HTML field. It lets custom elements through, which systems use in their cards. */
export const cleanHTML = (html) =>
  window.DOMPurify.sanitize(html, { CUSTOM_ELEMENT_HANDLING: { tagNameCheck: /-/ } });

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  /** Older code names the author `user`. */
  _initializeSource(data, options) {
    if (!("author" in data)) data.author = data.user ?? userId;
    data.timestamp ??= Date.now();
    return super._initializeSource(data, options);
  }

  static getSpeaker({ scene, actor, token = actor?.token, alias } = {}) {
    const speaking =
      token?.document ??
      token ??
      (actor ? actor.getActiveTokens(true, true)[0] : canvas.tokens.controlled[0]?.document);
    const character = actor ?? speaking?.actor ?? game.user.character;
    return {
      scene: (speaking?.parent ?? scene ?? canvas.scene)?.id ?? null,
      token: speaking?.id ?? null,
      actor: character?.id ?? null,
      alias: alias ?? (speaking ?? character ?? game.user).name,
    };
  }
  static getSpeakerActor({ scene, token, actor } = {}) {
    return collections.scenes.get(scene)?.tokens.get(token)?.actor ?? collections.actors.get(actor) ?? null;
  }
  static getWhisperRecipients(name) {
    if (/^[GD]M$/i.test(name)) return collections.users.filter(({ isGM }) => isGM);
    return collections.users.filter((user) => [user.name, user.character?.name].includes(name));
  }
  /** It takes the modes of both generations, such as "gmroll" and "gm". */
  static applyRollMode(data, given) {
    const mode = (given === "roll" ? game.settings.get("core", "rollMode") : given).replace(/roll$/, "");
    const gms = data.whisper?.length ? data.whisper : this.getWhisperRecipients("GM").map(({ id }) => id);
    return Object.assign(data, {
      whisper: { gm: gms, blind: gms, self: [userId] }[mode] ?? [],
      blind: mode === "blind",
    });
  }
  applyRollMode(mode) {
    this.updateSource(this.constructor.applyRollMode({ whisper: this.whisper }, mode));
  }

  get name() {
    return undefined;
  }
  get alias() {
    return this.speaker.alias ?? this.speakerActor?.name ?? this.author?.name ?? "";
  }
  get speakerActor() {
    return this.constructor.getSpeakerActor(this.speaker);
  }
  get isAuthor() {
    return this._source.author === userId;
  }
  get isRoll() {
    return this.rolls.length > 0;
  }
  /** A whisper shows to its author too, and everybody sees that a private roll was made. */
  get visible() {
    return this.isRoll || this.whisper.length === 0 || this.whisper.includes(userId) || this.isAuthor;
  }
  get isContentVisible() {
    return this.whisper.length === 0 || this.whisper.includes(userId) || (this.isAuthor && !this.blind);
  }
  getRollData() {
    return this.speakerActor?.getRollData() ?? {};
  }

  prepareDerivedData() {
    this.rolls = this.rolls.map((roll) => (roll instanceof Roll ? roll : Roll.fromData(roll)));
  }

  async _preCreate(data, options, user) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    this.updateSource({ content: cleanHTML(this.content) });
    const mode = options.messageMode ?? options.rollMode;
    if (mode) this.applyRollMode(mode);
  }
  async _preUpdate(changes, ...details) {
    if (changes.content) changes.content = cleanHTML(changes.content);
    return super._preUpdate(changes, ...details);
  }

  /** Content with no markup of its own gives way to the rolls. */
  async _renderContent() {
    const isPrivate = !this.isContentVisible;
    if (this.isRoll && (isPrivate || !this.content.includes("<")))
      return (await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate })))).join("");
    return isPrivate ? "???" : foundry.applications.ux.TextEditor.implementation.enrichHTML(this.content);
  }

  async renderHTML({ canDelete = game.user.isGM } = {}) {
    const remove = canDelete && iconButton("trash", "Delete message", () => this.delete());
    if (remove) remove.classList.add("message-delete");
    const states = [this.whisper.length > 0 && "whisper", this.blind && "blind"];
    const html = h(
      "li",
      { class: ["chat-message message flexcol", ...states].filterJoin(" "), "data-message-id": this.id },
      h(
        "header",
        { class: "message-header flexrow" },
        h("h4", { class: "message-sender" }, this.alias),
        h("span", { class: "message-metadata" }, remove),
        this.flavor !== "" &&
          this.isContentVisible &&
          h("span", { class: "flavor-text", innerHTML: this.flavor }),
      ),
      h("div", { class: "message-content", innerHTML: await this._renderContent() }),
    );
    const context = { message: this.toObject(), user: game.user, author: this.author, alias: this.alias };
    Hooks.callAll("renderChatMessageHTML", this, html, context);
    Hooks.callAll("renderChatMessage", this, window.$(html), context);
    return html;
  }
}
