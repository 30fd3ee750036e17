// World settings are documents, which every client gets and only a GM may write. Evidence: `client/helpers/client-settings.d.mts`.
import { collections } from "./documents/document.js";
import { Setting } from "./documents/kinds.js";
import { Hooks } from "./hooks.js";
import { onlyOptions, strict } from "./strict.js";

const registered = new Map();
const stored = (id) => collections.settings.find(({ key }) => key === id);

function configOf(namespace, key) {
  const config = registered.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

export const settings = strict("game.settings", {
  settings: registered,
  menus: new Map(),
  storage: { get: (scope) => ({ world: collections.settings })[scope] },
  register(namespace, key, config) {
    if (config.scope !== "world") throw new Error("The practice table models only world settings.");
    registered.set(`${namespace}.${key}`, config);
  },
  registerMenu(namespace, key, config) {
    onlyOptions("registerMenu", config, ["name", "label", "hint", "icon", "type", "restricted"]);
    if (!(config.type.prototype instanceof foundry.applications.api.ApplicationV2))
      throw new Error("A menu's type must be an application.");
    settings.menus.set(`${namespace}.${key}`, config);
  },
  get(namespace, key) {
    const config = configOf(namespace, key);
    const setting = stored(`${namespace}.${key}`);
    return setting ? JSON.parse(setting.value) : config.default;
  },
  async set(namespace, key, given) {
    configOf(namespace, key);
    if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
    const [id, value] = [`${namespace}.${key}`, JSON.stringify(given)];
    await (stored(id)?.update({ value }) ?? Setting.create({ key: id, value }));
    return given;
  },
});

for (const hook of ["createSetting", "updateSetting"]) {
  Hooks.on(hook, ({ key, value }) => void registered.get(key)?.onChange?.(JSON.parse(value)));
}
