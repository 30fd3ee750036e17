// World settings are documents, which every client gets and only a GM may write. A user's are documents too, and a
// client's are in the browser's storage. Evidence: `client/helpers/client-settings.d.mts`.
import { DataField } from "../shared/data/fields.js";
import { DataModel } from "../shared/data/model.js";
import { deepClone, isSubclass } from "../shared/utils/index.js";
import { session, userId } from "./connection.js";
import { Setting } from "./documents/kinds.js";
import { collections } from "./documents/registry.js";
import { Hooks } from "./hooks.js";
import { byKit, onlyOptions, strict } from "./strict.js";

const registered = new Map();

function configOf(namespace, key) {
  const config = registered.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

const ownerOf = ({ scope }) => (scope === "user" ? userId : null);
/** Settings can be read in `init`, when there are no documents yet. */
const sourceOf = (config) =>
  session.world.settings.find(({ key, user = null }) => key === config.id && user === ownerOf(config));

function typed({ type }, value) {
  if (type instanceof DataField) return type.initialize(type.clean(value));
  if (isSubclass(type, DataModel))
    return value === null ? null : type.fromSource(value?.toObject?.() ?? value ?? {});
  return [Number, String, Boolean].includes(type) && value !== null && value !== undefined
    ? type(value)
    : value;
}

export const settings = strict("game.settings", {
  settings: registered,
  menus: new Map(),
  storage: { get: (scope) => (scope === "client" ? localStorage : collections.settings) },
  register(namespace, key, config) {
    const id = `${namespace}.${key}`;
    registered.set(id, { scope: "client", ...config, id, namespace, key });
  },
  registerMenu(namespace, key, config) {
    onlyOptions("registerMenu", config, ["name", "label", "hint", "icon", "type", "restricted"]);
    if (byKit() && !(config.type.prototype instanceof foundry.applications.api.ApplicationV2))
      throw new Error("A menu's type must be an application.");
    settings.menus.set(`${namespace}.${key}`, config);
  },
  get(namespace, key) {
    const config = configOf(namespace, key);
    const text = config.scope === "client" ? localStorage.getItem(config.id) : sourceOf(config)?.value;
    return typed(config, text ? JSON.parse(text) : deepClone(config.default));
  },
  async set(namespace, key, given) {
    const config = configOf(namespace, key);
    const value = JSON.stringify(given ?? null);
    if (config.scope === "client") {
      localStorage.setItem(config.id, value);
      config.onChange?.(settings.get(namespace, key));
      return given;
    }
    if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
    const stored = collections.settings.get(sourceOf(config)?._id);
    await (stored?.update({ value }) ?? Setting.create({ key: config.id, value, user: ownerOf(config) }));
    return given;
  },
});

for (const hook of ["createSetting", "updateSetting"]) {
  Hooks.on(hook, ({ key, user }) => {
    const config = registered.get(key);
    if (config && user === ownerOf(config)) config.onChange?.(settings.get(config.namespace, config.key));
  });
}

for (const [key, value] of Object.entries({
  rollMode: "publicroll",
  messageMode: "public",
  collectionSortingModes: {},
  uiConfig: { colorScheme: {} },
  noCanvas: false,
}))
  settings.register("core", key, { default: value });
for (const key of ["sheetClasses", "compendiumConfiguration", "combatTrackerConfig"])
  settings.register("core", key, { scope: "world", default: {} });
