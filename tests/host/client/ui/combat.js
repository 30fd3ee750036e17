// The combat tracker. Evidence: `client/applications/sidebar/tabs/combat-tracker.d.mts`; for the rows, dnd5e's
// `module/applications/combat/combat-tracker.mjs`; for the header's class, OSE's `src/module/combat/combat-tracker.ts`.
import { viewedCombat } from "../documents/combat.js";
import { Hooks } from "../hooks.js";
import { strict } from "../strict.js";
import { button, h } from "./dom.js";

const tracker = strict("CombatTracker", {
  get viewed() {
    return viewedCombat();
  },
});

function row(combatant) {
  const { id, name, initiative, combat } = combatant;
  const onchange = ({ target: { value } }) => combatant.update({ initiative: value ? Number(value) : null });
  const field = { type: "text", size: 3, value: initiative ?? "", "aria-label": `Initiative of ${name}` };
  const isUp = combat.started && combat.combatant === combatant;
  return h(
    "li",
    { class: `combatant ${isUp ? "active" : ""}`, "data-combatant-id": id, "aria-current": isUp && "true" },
    h(
      "div",
      { class: "token-name", style: "flex: 1" },
      h(isUp ? "strong" : "span", { class: "name" }, name),
      h("div", { class: "combatant-controls" }),
    ),
    h("div", { class: "token-initiative" }, game.user.isGM ? h("input", { ...field, onchange }) : initiative),
  );
}

async function rollAll(combat) {
  const updates = [];
  for (const { id } of combat.combatants.filter(({ initiative }) => initiative === null))
    updates.push({
      _id: id,
      initiative: (await new Roll("1d20").evaluate({ allowInteractive: false })).total,
    });
  await combat.updateEmbeddedDocuments("Combatant", updates);
}

function controls(combat) {
  if (!game.user.isGM)
    return combat.started && combat.combatant?.isOwner && button("End turn", () => combat.nextTurn());
  return [
    button("Roll all", () => rollAll(combat)),
    combat.started
      ? [button("Previous turn", () => combat.previousTurn()), button("Next turn", () => combat.nextTurn())]
      : button("Begin combat", () => combat.startCombat()),
    button("End combat", () => combat.delete()),
  ];
}

export function combatTab() {
  const html = h("div");
  const header = h("header", { class: "combat-tracker-header" }, h("h4"));
  const list = h("ol", { class: "combat-tracker directory-list" });
  const footer = h("nav", { class: "combat-controls", "aria-label": "Combat controls" });
  html.append(header, list, footer);

  // A render may redraw only some parts, so what a module added to the header is still there.
  function draw() {
    const combat = viewedCombat();
    header.firstChild.textContent = !combat
      ? "No encounter"
      : combat.round
        ? `Round ${combat.round}`
        : "Not started";
    list.replaceChildren(...(combat?.turns.filter(({ hidden }) => game.user.isGM || !hidden).map(row) ?? []));
    footer.replaceChildren(h("div", {}, combat && controls(combat)));
    Hooks.callAll("renderCombatTracker", tracker, html, {}, {});
  }
  for (const action of ["create", "update", "delete"])
    for (const type of ["Combat", "Combatant"]) Hooks.on(action + type, draw);
  draw();
  return html;
}
