// A world as one evening of play left it in the first format. Every later version must open it whole, so never edit it.
import { readFileSync } from "node:fs";

const fixture = (name) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/${name}.json`, import.meta.url), "utf8"));

/** Before anybody joins. Its journal is shared, so that a player has every page to open. */
export function loadSavedWorld({ world }) {
  Object.assign(world.data, fixture("format-1"));
  // The kinds of card that came after that evening, each as it was first stored.
  world.data.messages.push(...fixture("later-cards"));
  for (const entry of world.data.journal)
    for (const shared of [entry, ...entry.pages]) shared.ownership = { default: 2 };
}
