import { Hooks } from "../hooks.js";
import { chatTab } from "./chat.js";
import { combatTab } from "./combat.js";
import { actorsTab, journalTab, packsTab, settingsTab } from "./directories.js";
import { button, h, icon } from "./dom.js";

const TABS = [
  ["chat", "Chat", "comments", chatTab],
  ["combat", "Combat", "hand-fist", combatTab],
  ["actors", "Actors", "user", actorsTab],
  ["journal", "Journal", "book-open", journalTab],
  ["compendium", "Compendium packs", "book-atlas", packsTab],
  ["settings", "Settings", "gears", settingsTab],
];

export function drawSidebar() {
  const show = (id) => {
    document.body.dataset.tab = id;
    for (const panel of panels) panel.hidden = panel.id !== id;
    links.forEach((link, i) => (link.ariaPressed = TABS[i][0] === id));
  };
  const panels = TABS.map(([id, label, , content]) =>
    h("section", { id, class: "sidebar-tab", "aria-label": label }, content()),
  );
  const links = TABS.map(([id, label, glyph]) =>
    button(icon(glyph), () => show(id), { "aria-label": label, title: label }),
  );
  document.querySelector("#sidebar").replaceChildren(h("nav", { "aria-label": "Sidebar" }, links), ...panels);
  show("chat");
}

export function drawPlayers() {
  const row = ({ id, name, color }) =>
    h("li", { style: `--colour: ${color}` }, id === game.user.id ? h("b", {}, name) : name);
  const draw = () =>
    document.querySelector("#players").replaceChildren(...game.users.filter(({ active }) => active).map(row));
  Hooks.on("userConnected", draw);
  draw();
}
