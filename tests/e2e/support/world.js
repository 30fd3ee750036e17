import { tokenActor } from "../../host/shared/delta.js";
import { newSource } from "../../host/shared/schema.js";

export const [MIRA, BRAM, SEFA] = ["Mira Thistledown", "Bram Holloway", "Sefa Quill"];
export const [VANE, GRUB, WREN] = ["Captain Vane", "Old Grub", "Wren the Poacher"];
export const DAY = 86_400;

/** An actor as the server has it. */
export const storedActor = ({ world }, name) => world.data.actors.find((actor) => actor.name === name);

/** A copy of an unlinked token's actor as the server has it. */
export const storedTokenActor = ({ world }, name) =>
  tokenActor(
    world.data,
    world.data.scenes[0].tokens.find((token) => token.name === name),
  );

/** Gives the world one of the kit's settings, before anybody has joined. */
export function presetSetting({ world }, key, value) {
  world.data.settings.push(newSource("Setting", { key: `referee-kit.${key}`, value: JSON.stringify(value) }));
}
