// A world as one evening of play left it in the first format. Every later version must open it whole, so never edit it.
import { readFileSync } from "node:fs";

const SAVED = readFileSync(new URL("../../fixtures/format-1.json", import.meta.url), "utf8");

/** Before anybody joins. Its journal is shared, so that a player has every page to open. */
export function loadSavedWorld({ world }) {
  Object.assign(world.data, JSON.parse(SAVED));
  for (const entry of world.data.journal)
    for (const shared of [entry, ...entry.pages]) shared.ownership = { default: 2 };
}
