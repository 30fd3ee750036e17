// Evidence: `client/documents/{actor,item}.d.mts`.
import { tokenLooks } from "../../shared/data/schemas.js";
import { expandObject, filterObject, getProperty, mergeObject } from "../../shared/utils/index.js";
import { session } from "../connection.js";
import { Hooks } from "../hooks.js";
import { Document } from "./document.js";
import { collections, getDocumentClass } from "./registry.js";

export class Actor extends Document {
  static documentName = "Actor";
  static DEFAULT_ICON = "icons/svg/mystery-man.svg";

  static getDefaultArtwork() {
    return { img: this.DEFAULT_ICON, texture: { src: this.DEFAULT_ICON } };
  }

  /** A prototype token with no name or art takes the actor's. */
  _initializeSource(data, options) {
    const source = super._initializeSource(data, options);
    source.img ??= this.constructor.getDefaultArtwork(source).img;
    source.prototypeToken.name ||= source.name;
    source.prototypeToken.texture.src ??= source.img;
    return source;
  }
  _configure(options) {
    super._configure(options);
    Object.assign(this, { overrides: {}, statuses: new Set() });
  }

  get isToken() {
    return this.parent !== null;
  }
  get token() {
    return this.parent;
  }
  get thumbnail() {
    return this.img;
  }
  get itemTypes() {
    return this.items.documentsByType;
  }
  get inCombat() {
    return Boolean(game.combat?.getCombatantsByActor(this).length);
  }
  getRollData() {
    return this.system;
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.transferredEffects;
  }
  get appliedEffects() {
    return [...this.allApplicableEffects()].filter(({ active }) => active);
  }
  get temporaryEffects() {
    return this.appliedEffects.filter(({ isTemporary }) => isTemporary);
  }

  /** In v14 effects apply in two phases, the second after the derived data. */
  prepareData() {
    this.overrides = {};
    this.statuses.clear();
    super.prepareData();
    if (session.generation >= 14) this.applyActiveEffects("final");
  }
  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    this.applyActiveEffects(...(session.generation >= 14 ? ["initial"] : []));
  }
  applyActiveEffects(phase = "initial") {
    const effects = this.appliedEffects;
    for (const { statuses } of effects) statuses.forEach((status) => this.statuses.add(status));
    const changes = effects
      .flatMap((effect) => effect.changes.map((change) => ({ ...change, effect })))
      .filter((change) => change.key && (change.phase ?? "initial") === phase)
      .sort((a, b) => (a.priority ?? a.mode * 10) - (b.priority ?? b.mode * 10));
    const replacementData = session.generation >= 14 && changes.length ? this.getRollData() : {};
    for (const change of changes) {
      const { effect } = change;
      const applied =
        session.generation < 14
          ? effect.apply(this, change)
          : effect.constructor.applyChange(this, change, { replacementData });
      mergeObject(this.overrides, expandObject(applied ?? {}));
    }
  }

  async toggleStatusEffect(statusId, { active, overlay = false } = {}) {
    const { _id } = CONFIG.statusEffects.find(({ id }) => id === statusId);
    const present = this.effects.filter(({ id, statuses }) => (_id ? id === _id : statuses.has(statusId)));
    if (present.length) {
      if (!active)
        await this.deleteEmbeddedDocuments(
          "ActiveEffect",
          present.map(({ id }) => id),
        );
      return Boolean(active);
    }
    if (active === false) return undefined;
    const Effect = getDocumentClass("ActiveEffect");
    const effect = await Effect.fromStatusEffect(statusId);
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return Effect.create(effect, { parent: this, keepId: true });
  }

  async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
    const held = getProperty(this.system, attribute);
    const next = value + (isDelta ? (isBar ? held.value : held) : 0);
    const updates = isBar
      ? { [`system.${attribute}.value`]: Math.clamp(next, 0, held.max) }
      : { [`system.${attribute}`]: next };
    return Hooks.call("modifyTokenAttribute", { attribute, value, isDelta, isBar }, updates, this)
      ? this.update(updates)
      : this;
  }

  /** A token for this actor that is not yet on any scene. */
  async getTokenDocument(data = {}, options = {}) {
    const looks = filterObject(this.toObject().prototypeToken, tokenLooks());
    return new (getDocumentClass("Token"))(mergeObject({ ...looks, actorId: this.id }, data), options);
  }
  getDependentTokens({ linked = false } = {}) {
    if (this.isToken) return [this.token];
    const tokens = collections.scenes.contents.flatMap(({ tokens }) => tokens.contents);
    return tokens.filter(({ actorId, actorLink }) => actorId === this.id && (actorLink || !linked));
  }
  getActiveTokens(linked = false, asDocuments = false) {
    const tokens = this.getDependentTokens({ linked }).filter(({ parent }) => parent === canvas.scene);
    return asDocuments ? tokens : tokens.map(({ object }) => object).filter(Boolean);
  }
  /** After a change. The tokens that depend on it get no hook. */
  _updateDependentTokens() {
    for (const token of this.getDependentTokens()) token._onUpdateBaseActor();
  }
}

export class Item extends Document {
  static documentName = "Item";
  static DEFAULT_ICON = "icons/svg/item-bag.svg";

  static getDefaultArtwork() {
    return { img: this.DEFAULT_ICON };
  }

  get actor() {
    return this.parent instanceof Actor ? this.parent : null;
  }
  get isOwned() {
    return this.isEmbedded;
  }
  get thumbnail() {
    return this.img;
  }
  get transferredEffects() {
    return this.effects.filter(({ transfer }) => transfer);
  }
  getRollData() {
    return this.system;
  }
}
