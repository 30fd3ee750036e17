// Evidence: `client/documents/{combat,combatant}.d.mts` and `client/hooks.d.mts` in foundry-vtt-types.
import { Hooks } from "../hooks.js";
import { classes, collections, StrictDocument } from "./document.js";

export class Combatant extends StrictDocument {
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
  get isDefeated() {
    return this.defeated;
  }
}

export class Combat extends StrictDocument {
  static documentName = "Combat";

  get scene() {
    return collections.scenes.get(this._source.scene) ?? null;
  }
  get started() {
    return this.round > 0;
  }
  /** Highest initiative first, those without one last, and ties by id. */
  get turns() {
    const count = ({ initiative }) => initiative ?? -Number.MAX_VALUE;
    return this.combatants.contents.sort((a, b) => count(b) - count(a) || (a.id > b.id ? 1 : -1));
  }
  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }
  get #current() {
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

  static {
    const last = new Map();
    const note = (combat) => last.set(combat.id, combat.#current);
    Hooks.once("setup", () => collections.combats.contents.forEach(note));
    Hooks.on("createCombat", note);
    // On every client, after the write.
    Hooks.on("updateCombat", (combat, changes) => {
      const prior = last.get(combat.id);
      note(combat);
      if ("round" in changes || "turn" in changes)
        Hooks.callAll("combatTurnChange", combat, prior, combat.#current);
    });
  }
}

Object.assign(classes, { Combat, Combatant });

/** `game.combat`: the encounter that the tracker shows. */
export const viewedCombat = () =>
  collections.combats.find(({ active }) => active) ?? collections.combats.contents[0] ?? null;

/** What the token HUD's button does. The first token makes the encounter. */
export async function toggleCombatant(token) {
  const combat = viewedCombat() ?? (await Combat.create({ scene: token.parent.id, active: true }));
  const present = combat.combatants.find(({ tokenId }) => tokenId === token.id);
  if (present) return present.delete();
  const { id: tokenId, actorId, hidden } = token;
  return combat.createEmbeddedDocuments("Combatant", [
    { tokenId, sceneId: token.parent.id, actorId, hidden },
  ]);
}
