// Evidence: `client/documents/{combat,combatant}.d.mts` and `client/hooks.d.mts` in foundry-vtt-types.
import { Hooks } from "../hooks.js";
import { collections, Document } from "./document.js";

export class Combatant extends Document {
  static documentName = "Combatant";

  get combat() {
    return this.parent;
  }
  /** A combatant need have neither token nor actor. */
  get token() {
    return collections.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return this.token?.actor ?? collections.actors.get(this.actorId) ?? null;
  }
  get name() {
    return this._source.name || this.token?.name || this.actor?.name || "Unknown participant";
  }
  set name(_) {}
  get isDefeated() {
    return this.defeated;
  }
  get isNPC() {
    return !this.actor?.hasPlayerOwner;
  }
  get players() {
    return collections.users.players.filter((user) => this.testUserPermission(user, "OWNER"));
  }

  /** A group's initiative is that of all its members. */
  prepareDerivedData() {
    this.group = this.combat?.groups.get(this._source.group) ?? null;
    this.group?.members.add(this);
    this.initiative = this.group?.initiative ?? this._source.initiative;
  }

  _getInitiativeFormula() {
    return String(CONFIG.Combat.initiative.formula ?? game.system.initiative ?? "1d20");
  }
  getInitiativeRoll(formula) {
    return Roll.create(formula || this._getInitiativeFormula(), this.actor?.getRollData());
  }
}

export class CombatantGroup extends Document {
  static documentName = "CombatantGroup";

  prepareBaseData() {
    this.members = new Set();
  }
}

/** Each encounter's round and turn, as of its last two updates. */
const states = new Map();
const noteState = ({ id, current }) => void states.set(id, { previous: states.get(id)?.current, current });

export class Combat extends Document {
  static documentName = "Combat";

  get started() {
    return this.round > 0;
  }
  get turns() {
    return this.combatants.contents.sort(this._sortCombatants);
  }
  /** Highest initiative first, those without one last, and ties by id. */
  _sortCombatants(a, b) {
    const count = ({ initiative }) => initiative ?? -Number.MAX_VALUE;
    return count(b) - count(a) || (a.id > b.id ? 1 : -1);
  }
  setupTurns() {
    return this.turns;
  }
  getCombatantsByToken(token) {
    return this.combatants.filter(({ tokenId }) => tokenId === (token.id ?? token));
  }
  getCombatantsByActor(actor) {
    if (actor.isToken) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter(({ actorId }) => actorId === (actor.id ?? actor));
  }

  /** The rolls are not posted to the chat here. */
  async rollInitiative(ids, { formula } = {}) {
    const updates = [];
    for (const _id of [ids].flat()) {
      const roll = await this.combatants
        .get(_id)
        .getInitiativeRoll(formula)
        .evaluate({ allowInteractive: false });
      updates.push({ _id, initiative: roll.total });
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    return this;
  }
  rollAll(options) {
    return this.rollInitiative(
      this.combatants.filter(({ initiative }) => initiative === null).map(({ id }) => id),
      options,
    );
  }
  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }
  get current() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  /** The hook before the write fires only for whoever clicked. */
  async #goTo(hook, changes, direction) {
    Hooks.callAll(hook, this, changes, ...(direction ? [{ direction }] : []));
    await this.update(changes);
    return this;
  }
  startCombat() {
    return this.#goTo("combatStart", { round: 1, turn: 0 });
  }
  nextRound() {
    return this.#goTo("combatRound", { round: this.round + 1, turn: this.turn === null ? null : 0 }, 1);
  }
  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    if (!this.started || turn >= this.turns.length) return this.nextRound();
    return this.#goTo("combatTurn", { round: this.round, turn }, 1);
  }
  previousTurn() {
    if (this.turn > 0) return this.#goTo("combatTurn", { round: this.round, turn: this.turn - 1 }, -1);
    const round = Math.max(0, this.round - 1);
    return this.#goTo("combatRound", { round, turn: round ? this.turns.length - 1 : null }, -1);
  }

  async resetAll() {
    await this.updateEmbeddedDocuments(
      "Combatant",
      this.combatants.map(({ id }) => ({ _id: id, initiative: null })),
    );
  }
  get settings() {
    return { skipDefeated: false };
  }

  get previous() {
    return states.get(this.id)?.previous ?? this.current;
  }

  _onUpdate(changes, ...details) {
    super._onUpdate(changes, ...details);
    noteState(this);
    if (game.user.isActiveGM && ("round" in changes || "turn" in changes)) void this.#passTurn();
  }

  /** The steps that a game system builds on. Only one GM takes them, and only for going forward. */
  async #passTurn() {
    const { previous, current, combatant } = this;
    const isNewRound = current.round > previous.round;
    if (!isNewRound && !(current.round === previous.round && current.turn > previous.turn)) return;
    const last = this.combatants.get(previous.combatantId);
    if (last && previous.round > 0) await this._onEndTurn(last, previous);
    if (isNewRound) {
      await this._onEndRound({ round: previous.round });
      await this._onStartRound({ round: current.round });
    }
    if (combatant) await this._onStartTurn(combatant, current);
  }
  async _onEndTurn() {}
  async _onEndRound() {}
  async _onStartRound() {}
  async _onStartTurn() {}

  static {
    Hooks.once("setup", () => collections.combats.contents.forEach(noteState));
    Hooks.on("createCombat", noteState);
    // On every client, after the write.
    Hooks.on("updateCombat", (combat, changes) => {
      if ("round" in changes || "turn" in changes)
        Hooks.callAll("combatTurnChange", combat, combat.previous, combat.current);
    });
  }
}

/** `game.combat`: the encounter that the tracker shows. */
export const viewedCombat = () =>
  collections.combats.find(({ active }) => active) ?? collections.combats.contents[0] ?? null;

/** What the token HUD's button does. The first token makes the encounter. */
export async function toggleCombatant(token) {
  const combat =
    viewedCombat() ?? (await Combat.implementation.create({ scene: token.parent.id, active: true }));
  const present = combat.combatants.find(({ tokenId }) => tokenId === token.id);
  if (present) return present.delete();
  const { id: tokenId, actorId, hidden } = token;
  return combat.createEmbeddedDocuments("Combatant", [
    { tokenId, sceneId: token.parent.id, actorId, hidden },
  ]);
}
