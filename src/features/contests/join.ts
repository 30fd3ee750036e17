import { requireActor } from "../../foundry/actors.js";
import { readCard } from "../../foundry/cards/store.js";
import { withTraits } from "../../foundry/characters/ask-traits.js";
import { ask } from "../../foundry/referee/ask.js";
import { join } from "./play-actions.js";
import { contestCard } from "./record.js";

export function joinContest(card: string, uuid: string): Promise<unknown> {
  const traits = Object.values(readCard(contestCard, card).traits);
  return withTraits(requireActor(uuid), traits, () => ask(join, { card, uuid }));
}
