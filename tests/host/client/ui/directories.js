// The sidebar's lists: actors, journal entries, compendium packs and settings.
import { request, session } from "../connection.js";
import { Hooks } from "../hooks.js";
import { placeToken } from "./canvas.js";
import { mayOpen } from "../files.js";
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

/** An exported actor has fields that the practice table does not keep. */
const essentials = ({ _id, name, type, img, system, flags, effects = [] }) => ({
  _id,
  name,
  type,
  img,
  system,
  flags,
  effects: effects.map(({ _id, name, changes, disabled, transfer, system }) => ({
    _id,
    name,
    changes,
    disabled,
    transfer,
    system,
  })),
});

async function importActors({ target }) {
  for (const file of [...target.files]) {
    try {
      const data = JSON.parse(await file.text());
      await Actor.create({
        ...essentials(data),
        prototypeToken: data.prototypeToken,
        items: (data.items ?? []).map(essentials),
      });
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

function packList(module, { name, label, type }) {
  const list = h("ul", { class: "directory-list" });
  const use = (source) =>
    type === "Macro"
      ? new AsyncFunction(source.command)()
      : CONFIG[type].documentClass.create(source, { keepEmbeddedIds: true });
  const row = (source) =>
    h(
      "li",
      {},
      button(`${type === "Macro" ? "" : "Import "}${source.name}`, () => use(source), {
        class: "entry-name",
      }),
    );
  const fill = async () => list.replaceChildren(...(await request("pack", { module, name })).map(row));
  return h("details", { ontoggle: fill }, h("summary", {}, label), list);
}

/** A second render may keep the header. Evidence: `injectSidebarButton` in dnd5e's `compendium-browser.mjs`. */
export function packsTab() {
  const lists = session.manifests.flatMap(({ id, packs }) =>
    packs.filter(mayOpen).map((pack) => packList(id, pack)),
  );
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
