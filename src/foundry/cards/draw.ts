import { ask } from "../referee/ask.js";
import { prepareView, viewElement } from "../views/element.js";
import type { View } from "../views/view.js";
import { openWindow, type WindowOptions } from "../views/window.js";
import type { Card, CardFace } from "./kinds.js";
import { cardFlagsOf } from "./messages.js";
import { bringDown, readCard } from "./store.js";

const cardKey = (id: string, place: Card<unknown>["place"]): string => `card-${place}-${id}`;

function cardView<Data>(face: CardFace<Data>, id: string, place: Card<Data>["place"]): View {
  const view = face.view({ id, place, read: () => readCard(face.kind, id) });
  return {
    ...view,
    key: cardKey(id, place),
    actions: { bringDown: () => ask(bringDown, { card: id }), ...view.actions },
  };
}

/** A function that draws cards of this kind at once, with nothing more to wait for. */
export async function painterOf(face: CardFace, sampleId: string): Promise<(id: string) => HTMLElement> {
  await prepareView(cardView(face, sampleId, "log"));
  return (id) => viewElement(cardView(face, id, "log"));
}

/** The card in a small window of its own, where it cannot scroll away. */
export function openCardWindow<Data>(
  face: CardFace<Data>,
  id: string,
  options: Pick<WindowOptions, "title" | "icon">,
) {
  const watch: View["watch"] = {
    hooks: ["createChatMessage", "updateChatMessage", "deleteChatMessage"],
    concerns: (message) => cardFlagsOf(message as ChatMessage.Implementation)?.id === id,
  };
  return openWindow({ ...cardView(face, id, "window"), watch }, { ...options, width: 340 });
}
