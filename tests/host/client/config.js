// `CONST` and `CONFIG`, as far as the kit or a game system reads them. Evidence: `common/constants.d.mts`, `client/config.d.mts`.
import { LEVELS } from "../shared/permissions.js";
import { CalendarData, GREGORIAN } from "./calendar.js";
import { session } from "./connection.js";
import { Coin, DiceTerm, Die, FateDie, PoolTerm } from "./dice/dice.js";
import { Roll } from "./dice/roll.js";
import * as terms from "./dice/terms.js";
import { ActiveEffectTypeDataModel, PRIORITIES } from "./documents/active-effect.js";
import { Actors, Items, Scenes, Users, WorldCollection, WorldSettings } from "./documents/collections.js";
import "./documents/kinds.js";
import { classes } from "./documents/registry.js";
import { inert, open } from "./strict.js";

const isNew = session.generation >= 14;
const numbered = (names) => Object.fromEntries(names.split(" ").map((name, i) => [name, i]));

export const constants = {
  ACTIVE_EFFECT_MODES: numbered("CUSTOM MULTIPLY ADD DOWNGRADE UPGRADE OVERRIDE"),
  ...(isNew && { ACTIVE_EFFECT_CHANGE_TYPES: PRIORITIES }),
  ACTIVE_EFFECT_SHOW_ICON: isNew ? numbered("NEVER CONDITIONAL ALWAYS") : undefined,
  BASE_DOCUMENT_TYPE: "base",
  CHAT_MESSAGE_STYLES: numbered("OTHER OOC IC EMOTE"),
  DEFAULT_TOKEN: "icons/svg/mystery-man.svg",
  DICE_ROLL_MODES: { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" },
  DOCUMENT_OWNERSHIP_LEVELS: LEVELS,
  GRID_TYPES: numbered("GRIDLESS SQUARE HEXODDR HEXEVENR HEXODDQ HEXEVENQ"),
  SORT_INTEGER_DENSITY: 100_000,
  TABLE_RESULT_TYPES: { TEXT: "text", DOCUMENT: "document" },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  USER_ROLES: numbered("NONE PLAYER TRUSTED ASSISTANT GAMEMASTER"),
};

export const termClasses = { ...terms, Coin, DiceTerm, Die, FateDie, PoolTerm };

const COLLECTIONS = { Actor: Actors, Item: Items, Scene: Scenes, Setting: WorldSettings, User: Users };
const documents = Object.entries(classes).map(([name, documentClass]) => [
  name,
  {
    documentClass,
    collection: COLLECTIONS[name] ?? WorldCollection,
    compendiumIndexFields: [],
    ...Object.fromEntries(
      ["dataModels", "typeLabels", "typeIcons", "sheetClasses"].map((key) => [key, open({})]),
    ),
  },
]);

const MODES = { public: "Public roll", gm: "Private roll", blind: "Blind roll", self: "Self roll" };
const modes = (suffix) =>
  Object.fromEntries(
    Object.entries(MODES).map(([mode, label]) => [mode + suffix, { label, icon: "fa-solid fa-dice" }]),
  );

const status = (id) => ({ id, name: id.capitalize(), img: `icons/svg/${id}.svg` });

export const config = {
  ...Object.fromEntries(documents),
  Dice: {
    rolls: [Roll],
    rollModes: modes("roll"),
    terms: open({ c: Coin, d: Die, f: FateDie }),
    termTypes: open({ ...termClasses, Die: undefined }),
    functions: open({}),
  },
  compatibility: { excludePatterns: [] },
  compendium: { uuidRedirects: open({}) },
  debug: open({}),
  fontDefinitions: open({}),
  queries: open({}),
  sounds: { dice: "sounds/dice.wav", notification: "sounds/notify.wav" },
  specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
  statusEffects: "dead unconscious sleep stun prone blind invisible".split(" ").map(status),
  time: { roundTime: 0, turnTime: 0, worldCalendarClass: CalendarData, worldCalendarConfig: GREGORIAN },
};
for (const name of "Adventure Canvas MeasuredTemplate Note RegionBehavior canvasTextStyle controlIcons".split(
  " ",
))
  config[name] = inert(`CONFIG.${name}`);

Object.assign(config.Token, { movement: inert("CONFIG.Token.movement"), ring: inert("CONFIG.Token.ring") });
config.Combat.initiative = { formula: null, decimals: 2 };
if (isNew) {
  config.ActiveEffect.dataModels.base = ActiveEffectTypeDataModel;
  config.ChatMessage.modes = modes("");
}
