import { newSource } from "../../host/shared/schema.js";

/** Gives the world one of the kit's settings, before anybody has joined. */
export function presetSetting({ world }, key, value) {
  world.data.settings.push(newSource("Setting", { key: `referee-kit.${key}`, value: JSON.stringify(value) }));
}
