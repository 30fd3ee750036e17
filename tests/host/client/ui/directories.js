// The sidebar's lists: actors, journal entries, compendium packs and settings.
import { session } from "../connection.js";
import { Hooks } from "../hooks.js";
import { placeToken } from "./canvas.js";
import { button, h, iconButton } from "./dom.js";

/** A list that is drawn again whenever a document of this type changes. */
function liveList(type, rows) {
  const list = h("ul", { class: "directory-list" });
  const draw = () => list.replaceChildren(...rows());
  for (const action of ["create", "update", "delete"]) Hooks.on(`${action}${type}`, draw);
  draw();
  return list;
}

function entry(document, ...controls) {
  const drag = ({ dataTransfer }) =>
    dataTransfer.setData("text/plain", JSON.stringify({ type: document.documentName, uuid: document.uuid }));
  return h(
    "li",
    { draggable: "true", ondragstart: drag, "data-entry-id": document.id },
    "img" in document && h("img", { src: document.img, alt: "" }),
    button(document.name, () => document.sheet.render(true), { class: "entry-name" }),
    game.user.isGM && [...controls, iconButton("trash", `Delete ${document.name}`, () => document.delete())],
  );
}

const visibleIn = (collection) =>
  collection.filter((document) => document.testUserPermission(game.user, "LIMITED"));

async function importActors({ target }) {
  for (const file of [...target.files]) {
    try {
      // Building the actor first throws for data that do not fit.
      const actor = new Actor.implementation(game.actors.fromCompendium(JSON.parse(await file.text())));
      await Actor.create(actor);
    } catch (error) {
      ui.notifications.error(
        foundry.utils.escapeHTML(
          `${file.name} is not a ${game.system.title} actor's JSON file. ${error.message}`,
        ),
      );
    }
  }
  target.value = "";
}

function playerPicker(actor) {
  const players = game.users.filter(({ isGM }) => !isGM);
  const option = (user) =>
    h("option", { value: user.id, selected: actor.testUserPermission(user, "OWNER") && "" }, user.name);
  async function give({ target: { value } }) {
    const ownership = Object.fromEntries(players.map(({ id }) => [id, id === value ? 3 : 0]));
    await actor.update({ ownership, "prototypeToken.actorLink": value !== "" });
  }
  return h(
    "select",
    { "aria-label": `Owner of ${actor.name}`, onchange: give },
    h("option", { value: "" }, "GM"),
    players.map(option),
  );
}

export const actorsTab = () => [
  game.user.isGM &&
    h(
      "label",
      { class: "import" },
      "Import actors' JSON files",
      h("input", { type: "file", accept: ".json", multiple: "", onchange: importActors }),
    ),
  liveList("Actor", () =>
    visibleIn(game.actors).map((actor) =>
      entry(
        actor,
        playerPicker(actor),
        iconButton("location-dot", `Place ${actor.name}`, () => placeToken(actor)),
      ),
    ),
  ),
];

function shareButton(journal) {
  const isShared = journal.ownership.default >= 2;
  const label = `${isShared ? "Hide" : "Share"} ${journal.name}`;
  return iconButton(isShared ? "eye" : "eye-slash", label, () =>
    journal.update({ "ownership.default": isShared ? 0 : 2 }),
  );
}

export const journalTab = () => [
  game.user.isGM &&
    button("Create entry", async () =>
      (await JournalEntry.create({ name: "Journal entry" })).sheet.render(true),
    ),
  liveList("JournalEntry", () =>
    visibleIn(game.journal).map((journal) => entry(journal, shareButton(journal))),
  ),
];

const AsyncFunction = (async () => {}).constructor;

function packList(pack) {
  const isMacro = pack.documentName === "Macro";
  async function use({ _id }) {
    if (isMacro) return new AsyncFunction((await pack.getDocument(_id)).command)();
    return game.collections.get(pack.documentName).importFromCompendium(pack, _id);
  }
  const row = (entry) =>
    h(
      "li",
      {},
      button(`${isMacro ? "" : "Import "}${entry.name}`, () => use(entry), { class: "entry-name" }),
    );
  const list = h("ul", { class: "directory-list" });
  const search = h("input", { type: "search", placeholder: "Search", "aria-label": `Search ${pack.title}` });
  search.oninput = () => {
    const found = pack.index.filter(({ name }) => name.toLowerCase().includes(search.value.toLowerCase()));
    list.replaceChildren(...game.i18n.sortObjects(found, "name").map(row));
  };
  return h("details", { ontoggle: search.oninput }, h("summary", {}, pack.title), search, list);
}

/** A second render may keep the header. Evidence: `injectSidebarButton` in dnd5e's `compendium-browser.mjs`. */
export function packsTab() {
  const lists = game.packs.filter(({ visible, index }) => visible && index.size > 0).map(packList);
  const html = h("div", {}, h("div", { class: "header-actions" }), lists);
  for (const isFirstRender of [true, false])
    Hooks.callAll("renderCompendiumDirectory", {}, html, {}, { isFirstRender });
  return html;
}

function switchTheme() {
  for (const theme of ["theme-light", "theme-dark"]) document.body.classList.toggle(theme);
}

export function settingsTab() {
  const { localize } = game.i18n;
  const menus = [...game.settings.menus.values()].filter(({ restricted }) => game.user.isGM || !restricted);
  return [
    h("p", {}, `The practice table, standing in for Foundry ${session.generation} and ${game.system.title}.`),
    menus.map((menu) => [
      h("h4", {}, localize(menu.name)),
      button(localize(menu.label), () => new menu.type().render(true)),
      h("small", {}, localize(menu.hint)),
    ]),
    h("h4", {}, "Table"),
    button("Switch light and dark", switchTheme),
    h("a", { href: "/", target: "_blank" }, "Take another seat, in a new tab"),
  ];
}
