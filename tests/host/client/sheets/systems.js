// Each game system's character sheet: its class names, and the markup of its tabs. Evidence, by system:
//   pf2e             static/templates/actors/character/sheet.hbs
//   pf1              public/templates/actors/character-sheet.hbs, module/applications/actor/actor-sheet.mjs
//   D35E             templates/actors/character-sheet.html, module/lib.js (`createTabs`)
//   ose              src/templates/actors/character-sheet.html
//   swords-wizardry  module/actor/character-sheet.hbs
//   age-system       templates/sheets/char/char-sheet.hbs, modules/sheets/ageSystemSheetCharacter.js
//   worldbuilding    templates/actor-sheet.html, module/actor-sheet.js
import { Tabs } from "../applications/ux/tabs.js";
import { ActorSheet } from "../applications/v1/sheets.js";
import { session } from "../connection.js";
import { DocumentSheetConfig } from "../documents/sheets.js";
import { h, icon } from "../ui/dom.js";
import { capital, itemList, named, sheetHeader, summary } from "./contents.js";
import { BaseActorSheet } from "./v2.js";

const usual = { nav: "sheet-tabs tabs", body: "sheet-body", link: "item" };
const thirdEdition = {
  name: "ActorSheetPFCharacter",
  nav: "sheet-navigation tabs",
  body: "primary-body",
  link: "item",
};
const MARKUP = {
  pf2e: {
    name: "CharacterSheetPF2e",
    nav: "sheet-navigation",
    body: "sheet-content",
    link: "item",
    tabs: ["character", "inventory"],
  },
  pf1: { ...thirdEdition, tabs: ["summary", "inventory", "settings"] },
  D35E: { ...thirdEdition, tabs: ["details", "inventory", "config"] },
  ose: { ...usual, name: "OseActorSheetCharacter", tabs: ["attributes", "inventory"] },
  "swords-wizardry": { ...usual, name: "SwordsWizardryActorSheet", tabs: ["features", "items"] },
  "age-system": {
    name: "ageSystemSheetCharacter",
    nav: "add-sheet-tabs tabs flexrow",
    body: "sheet-tab-section",
    link: "char",
    tabs: ["main", "equip", "options"],
  },
  worldbuilding: { ...usual, name: "SimpleActorSheet", tabs: ["description", "items", "attributes"] },
};

function sheetV1(system) {
  const { name, nav, body, link, tabs } = MARKUP[system];
  const isPf2e = system === "pf2e";
  const primary = { navSelector: `nav.${nav.split(" ")[0]}`, contentSelector: `.${body}`, initial: tabs[0] };

  class Sheet extends ActorSheet {
    static get defaultOptions() {
      return {
        ...super.defaultOptions,
        ...{ width: 720, height: 660, left: 200, top: 30 },
        classes: ["sheet", "actor", "imitation"],
        tabs: system === "D35E" ? [] : [primary],
      };
    }

    _initialTab = {};

    getData() {
      return {};
    }

    async _renderInner() {
      return window.jQuery(this.#form());
    }

    #form() {
      const links = tabs.map((id, i) =>
        isPf2e
          ? h(
              "a",
              {
                class: link,
                "data-tab": id,
                "data-tooltip": capital(id),
                role: "tab",
                "aria-label": capital(id),
              },
              icon(["address-card", "box-open"][i]),
            )
          : h("a", { class: link, "data-tab": id }, capital(id)),
      );
      const panes = tabs.map((id, i) =>
        h(
          "div",
          { class: `tab ${id}`, "data-group": "primary", "data-tab": id },
          [summary, itemList][i]?.(this.actor) ?? [],
        ),
      );
      if (body === "primary-body") panes[0].append(h("nav", { class: nav, "data-group": "skillset" }));
      const content = h("section", { class: body }, panes);
      return h(
        "form",
        { autocomplete: "off" },
        sheetHeader(this.actor),
        h(
          "nav",
          { class: nav, "data-group": "primary" },
          isPf2e && h("span", { class: "panel-title" }),
          links,
          isPf2e && h("a", { class: "manage-tabs" }, icon("ellipsis-vertical")),
        ),
        isPf2e ? h("section", { class: "sheet-body" }, content) : content,
      );
    }

    activateListeners(html) {
      super.activateListeners(html);
      const [form] = html;
      const links = form.querySelector(primary.navSelector);
      if (isPf2e) {
        const title = () => (links.firstChild.textContent = links.querySelector("a.active").dataset.tooltip);
        links.addEventListener("click", title);
        title();
      }
      if (system !== "D35E") return;
      const own = new Tabs({ ...primary, initial: this._initialTab.primary });
      own.bind(form);
      links.addEventListener("click", () => (this._initialTab.primary = own.active));
    }
  }
  return named(name, Sheet);
}

const Sheet =
  session.system === "dnd5e" ? class CharacterActorSheet extends BaseActorSheet {} : sheetV1(session.system);
DocumentSheetConfig.registerSheet({ documentName: "Actor" }, session.system, Sheet);
