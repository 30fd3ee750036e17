// The sidebar starts collapsed. Evidence: `client/applications/sidebar/sidebar.d.mts`, and `collapseSidebar` and
// `changeSidebarTab` in `client/hooks.d.mts`.
import { Hooks } from "../hooks.js";
import { strict } from "../strict.js";
import { chat, chatTab } from "./chat.js";
import { drawTracker } from "./combat.js";
import { actorsTab, journalTab, packsTab, settingsTab } from "./directories.js";
import { button, h, icon } from "./dom.js";

const TABS = [
  ["chat", "Chat", "comments", chatTab],
  ["combat", "Combat", "hand-fist", () => []],
  ["actors", "Actors", "user", actorsTab],
  ["journal", "Journal", "book-open", journalTab],
  ["compendium", "Compendium packs", "book-atlas", packsTab],
  ["settings", "Settings", "gears", settingsTab],
];

const root = document.querySelector("#sidebar");
let isExpanded = false;

function mark() {
  const { primary } = sidebar.tabGroups;
  document.body.classList.toggle("sidebar-expanded", isExpanded);
  for (const panel of root.querySelectorAll(".sidebar-tab")) panel.hidden = panel.id !== primary;
  for (const link of root.querySelectorAll(":scope > nav [data-tab]"))
    link.ariaPressed = isExpanded && link.dataset.tab === primary;
  const toggle = root.querySelector(":scope > nav > :last-child");
  toggle.ariaLabel = toggle.title = isExpanded ? "Collapse" : "Expand";
  toggle.replaceChildren(icon(isExpanded ? "caret-right" : "caret-left"));
  chat._toggleNotifications();
}

export const sidebar = strict("ui.sidebar", {
  tabGroups: { primary: "chat" },
  popouts: {},
  get expanded() {
    return isExpanded;
  },
  expand: () => sidebar.toggleExpanded(true),
  collapse: () => sidebar.toggleExpanded(false),
  toggleExpanded(expanded = !isExpanded) {
    isExpanded = expanded;
    mark();
    Hooks.callAll("collapseSidebar", sidebar, !expanded);
  },
  /** The types do not say that this expands the sidebar, so here it does not. */
  changeTab(tab, group) {
    if (group !== "primary" || !TABS.some(([id]) => id === tab))
      throw new Error(`No matching tab element found for group "${group}" and tab "${tab}"`);
    if (sidebar.tabGroups.primary === tab) return;
    sidebar.tabGroups.primary = tab;
    mark();
    Hooks.callAll("changeSidebarTab", tab === "chat" ? chat : { tabName: tab });
  },
});

export function drawSidebar() {
  const show = (id) => {
    sidebar.changeTab(id, "primary");
    if (!isExpanded) sidebar.expand();
  };
  const panels = TABS.map(([id, label, , content]) =>
    h("section", { id, class: `sidebar-tab ${id}-sidebar`, "aria-label": label }, content()),
  );
  const links = TABS.map(([id, label, glyph]) =>
    button(icon(glyph), () => show(id), { "aria-label": label, title: label, "data-tab": id }),
  );
  const toggle = button("", () => sidebar.toggleExpanded());
  root.replaceChildren(h("nav", { "aria-label": "Sidebar" }, links, toggle), ...panels);
  mark();
  Hooks.callAll("renderChatLog", chat, chat.element, {}, {});
  drawTracker();
  game.tooltip.activateListeners();
}

export function drawPlayers() {
  const row = ({ id, name, color }) =>
    h("li", { style: `--colour: ${color}` }, id === game.user.id ? h("b", {}, name) : name);
  const draw = () =>
    document.querySelector("#players").replaceChildren(...game.users.filter(({ active }) => active).map(row));
  Hooks.on("userConnected", draw);
  draw();
}
