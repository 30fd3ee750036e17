// The combat tracker. Evidence: `client/applications/sidebar/tabs/combat-tracker.d.mts`; for the rows, dnd5e's
// `module/applications/combat/combat-tracker.mjs`; for the header, OSE's `src/module/combat/combat-tracker.ts`.
import { ApplicationV2 } from "../applications/application.js";
import { HandlebarsApplicationMixin } from "../applications/handlebars-application.js";
import { viewedCombat } from "../documents/combat.js";
import { Hooks } from "../hooks.js";

const combatantAt = (tracker, element) =>
  tracker.viewed.combatants.get(element.closest("[data-combatant-id]").dataset.combatantId);

async function rollAll() {
  const updates = [];
  for (const { id } of this.viewed.combatants.filter(({ initiative }) => initiative === null))
    updates.push({
      _id: id,
      initiative: (await new Roll("1d20").evaluate({ allowInteractive: false })).total,
    });
  await this.viewed.updateEmbeddedDocuments("Combatant", updates);
}

const part = (name) => ({ template: `templates/sidebar/combat-${name}.hbs` });

export class CombatTracker extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = { id: "combat", window: { frame: false }, actions: { rollAll } };
  static PARTS = { header: part("header"), tracker: part("tracker"), footer: part("footer") };

  get viewed() {
    return viewedCombat();
  }

  async _renderFrame() {
    return document.querySelector("#combat");
  }
  _insertElement() {}

  async _prepareContext(options) {
    const combat = this.viewed;
    const context = { combat, user: game.user, isMyTurn: combat?.started && combat.combatant?.isOwner };
    await this._prepareTrackerContext(context, options);
    return context;
  }

  async _prepareTrackerContext(context) {
    const { combat } = context;
    const turnOf = (combatant) => {
      const { id, name, initiative, isOwner, hidden } = combatant;
      const active = combat.started && combat.combatant === combatant;
      const img = combatant.token?.texture.src ?? combatant.actor?.img;
      return { id, name, img, initiative, isOwner, hidden, active, css: active ? "active" : "" };
    };
    context.turns = combat?.turns.filter(({ hidden }) => game.user.isGM || !hidden).map(turnOf) ?? [];
  }

  /** A render may redraw only some parts, so here what a module added to the header is always still there. */
  _replaceHTML({ header, ...parts }, content, options) {
    if (!options.isFirstRender) content.querySelector("header h4").replaceWith(header.querySelector("h4"));
    super._replaceHTML(options.isFirstRender ? { header, ...parts } : parts, content, options);
  }

  _attachFrameListeners() {
    super._attachFrameListeners();
    this.element.addEventListener("change", ({ target }) => {
      if (target.matches(".token-initiative input"))
        void combatantAt(this, target).update({ initiative: target.value ? Number(target.value) : null });
    });
  }

  /** A control's action is the name of the encounter's method. */
  _onClickAction(_event, target) {
    if (target.matches(".combat-control")) void this.viewed[target.dataset.action]();
  }

  _onCombatantControl() {}
}

export let tracker;

export function drawTracker() {
  tracker = new CONFIG.ui.combat();
  const draw = () => void tracker.render({ force: true });
  for (const action of ["create", "update", "delete"])
    for (const type of ["Combat", "Combatant"]) Hooks.on(action + type, draw);
  draw();
}
