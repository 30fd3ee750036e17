// All of Foundry that a module can reach here. Whatever is not listed throws.
import { LEVELS } from "../shared/permissions.js";
import { randomID, SCHEMA } from "../shared/schema.js";
import { SYSTEMS } from "../systems/index.js";
import { ApplicationV2, instances } from "./applications/application.js";
import { DocumentSheetV2, HandlebarsApplicationMixin } from "./applications/document-sheet.js";
import { JournalEntryPageHandlebarsSheet } from "./applications/journal.js";
import { session, socket, userId } from "./connection.js";
import { viewedCombat } from "./documents/combat.js";
import { fields, TypeDataModel } from "./documents/data.js";
import { classes, collections, ForcedDeletion, fromUuidSync, WorldCollection } from "./documents/document.js";
import { DocumentSheetConfig } from "./documents/sheets.js";
import { fromUuid, packs, saveDataToFile } from "./files.js";
import { enrichHTML } from "./enrich.js";
import { getTemplate, loadTemplates, renderTemplate } from "./handlebars.js";
import { Hooks } from "./hooks.js";
import { i18n } from "./i18n.js";
import { keybindings } from "./keyboard.js";
import { Roll } from "./roll.js";
import { settings } from "./settings.js";
import { open, strict } from "./strict.js";
import { time } from "./time.js";
import { canvas } from "./ui/canvas.js";
import { chat } from "./ui/chat.js";
import { notifications } from "./ui/notifications.js";
import { sidebar } from "./ui/sidebar.js";

const { generation, manifests } = session;
const system = SYSTEMS[session.system];
const documents = Object.fromEntries(Object.values(classes).map((Class) => [Class.name, Class]));

function getDragEventData({ dataTransfer }) {
  try {
    return JSON.parse(dataTransfer.getData("text/plain"));
  } catch {
    return {};
  }
}

const foundry = strict("foundry", {
  abstract: { TypeDataModel },
  applications: {
    api: { ApplicationV2, DocumentSheetV2, HandlebarsApplicationMixin },
    apps: { DocumentSheetConfig },
    handlebars: { getTemplate, loadTemplates, renderTemplate },
    instances,
    sheets: { journal: { JournalEntryPageHandlebarsSheet } },
    ux: { TextEditor: { implementation: { enrichHTML, getDragEventData } } },
  },
  data: { fields, ...(generation >= 14 && { operators: { ForcedDeletion } }) },
  documents,
  utils: { randomID, fromUuid, fromUuidSync, saveDataToFile, escapeHTML: window.Handlebars.escapeExpression },
});

for (const { collection } of Object.values(SCHEMA))
  if (collection) collections[collection] = new WorldCollection(session.world[collection]);

/** The connected GM of the highest role (foundryvtt/foundryvtt issue 11242). */
Object.defineProperty(collections.users, "activeGM", {
  get: () =>
    collections.users.filter(({ isGM, active }) => isGM && active).sort((a, b) => b.role - a.role)[0] ?? null,
});

const game = strict("game", {
  ...collections,
  ready: false,
  release: { generation },
  version: generation === 13 ? "13.351" : "14.371",
  world: { id: `practice-${system.id}` },
  system: { id: system.id, title: system.title, version: system.version },
  modules: new Map(manifests.map((manifest) => [manifest.id, { ...manifest, active: true }])),
  packs,
  time,
  // Dice So Nice is not installed, unless a test puts something here.
  dice3d: undefined,
  get user() {
    return collections.users.get(userId) ?? null;
  },
  get combat() {
    return viewedCombat();
  },
  socket,
  settings,
  i18n,
  keybindings,
});

for (const [key, value] of Object.entries(system.settings))
  settings.register(system.id, key, { scope: "world", default: value });

const configOf = (documentClass) => ({ documentClass, dataModels: open({}) });
const CONFIG = strict(
  "CONFIG",
  Object.fromEntries(Object.entries(classes).map(([name, Class]) => [name, configOf(Class)])),
);
const CONST = strict("CONST", { DOCUMENT_OWNERSHIP_LEVELS: LEVELS });
const ui = strict("ui", { notifications, sidebar, chat });

Object.assign(window, documents, { foundry, game, canvas, ui, CONFIG, CONST, Hooks, Roll });
