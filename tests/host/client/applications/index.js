// Foundry's applications, in the shapes in which `globals.js` mounts them.
import { DocumentSheetConfig } from "../documents/sheets.js";
import { enrichers, TextEditor } from "../enrich.js";
import { getTemplate, loadTemplates, renderTemplate } from "../handlebars.js";
import { keybindings, keyboard, KeyboardManager } from "../keyboard.js";
import { open } from "../strict.js";
import { chat } from "../ui/chat.js";
import { CombatTracker, tracker } from "../ui/combat.js";
import { notifications } from "../ui/notifications.js";
import { sidebar } from "../ui/sidebar.js";
import { TooltipManager } from "../ui/tooltip.js";
import { ActorSheetV2, ItemSheetV2 } from "./actor-sheet.js";
import { ApplicationV2, instances } from "./application.js";
import { DialogV2 } from "./dialog.js";
import { DocumentSheetV2 } from "./document-sheet.js";
import { elements } from "./elements.js";
import * as fields from "./fields.js";
import { formHelpers } from "./form-helpers.js";
import { activeWindow } from "./frame.js";
import { HandlebarsApplicationMixin } from "./handlebars-application.js";
import { JournalEntryPageHandlebarsSheet } from "./journal.js";
import { ContextMenu, openMenu } from "./ux/context-menu.js";
import { DragDrop } from "./ux/drag-drop.js";
import { FormDataExtended } from "./ux/form-data.js";
import { Tabs } from "./ux/tabs.js";
import { Application, windows } from "./v1/application.js";
import { Dialog } from "./v1/dialog.js";
import { FormApplication } from "./v1/form.js";
import { ActorSheet, DocumentSheet, ItemSheet } from "./v1/sheets.js";

const templates = { getTemplate, loadTemplates, renderTemplate };
const ux = { ContextMenu, DragDrop, FormDataExtended, Tabs, TextEditor };

export const applications = {
  api: { ApplicationV2, Dialog: DialogV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
  apps: { DocumentSheetConfig },
  elements,
  fields: { ...fields },
  handlebars: { ...templates, ...formHelpers },
  instances,
  sheets: { ActorSheetV2, ItemSheetV2, journal: { JournalEntryPageHandlebarsSheet } },
  sidebar: { tabs: { CombatTracker } },
  ux,
};

export const appv1 = {
  api: { Application, Dialog, DocumentSheet, FormApplication },
  sheets: { ActorSheet, ItemSheet },
};

/** Bare names, which v13 deprecates and the V1 systems still use. */
export const globals = {
  ...appv1.api,
  ...appv1.sheets,
  ...ux,
  ...templates,
  CombatTracker,
  DocumentSheetConfig,
};

export const helpers = { interaction: { KeyboardManager, TooltipManager } };

export const config = {
  ui: { combat: CombatTracker },
  ux: { ContextMenu, DragDrop, TextEditor, TooltipManager },
  TextEditor: { enrichers },
};

export const gameParts = { keybindings, keyboard, tooltip: new TooltipManager() };

/** Some of these are getters. */
export const uiParts = {
  notifications,
  sidebar,
  chat,
  // The Items directory, which dnd5e redraws whenever a container changes. The table has none to draw.
  items: { render() {} },
  windows: open(windows),
  get combat() {
    return tracker;
  },
  get context() {
    return openMenu;
  },
  get activeWindow() {
    return activeWindow;
  },
};
