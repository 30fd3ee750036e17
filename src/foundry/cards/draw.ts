import { unlessRefused } from "../../rules/refusal.js";
import { ask } from "../referee/ask.js";
import { prepareView, viewElement } from "../views/element.js";
import type { View } from "../views/view.js";
import { openWindow, type WindowOptions } from "../views/window.js";
import { t } from "../words.js";
import type { CardFace } from "./kinds.js";
import { cardFlagsOf, cardMessage } from "./messages.js";
import { bringDown, readCard } from "./store.js";

type Place = "log" | "window" | "waiting";

export const cardKey = (id: string, place: Place): string => `card-${place}-${id}`;

/** A card that this user may not see, or that cannot be read, waits for nobody. */
export const waitsForMe = <Data>(face: CardFace<Data>, id: string): boolean =>
  face.waitsFor !== undefined &&
  cardMessage(id)?.isContentVisible === true &&
  unlessRefused(
    () => face.waitsFor!(readCard(face.kind, id), id).includes(game.user.id),
    () => false,
  );

function cardView<Data>(face: CardFace<Data>, id: string, place: Place): View {
  const view = face.view({
    id,
    place: place === "log" ? place : "window",
    read: () => readCard(face.kind, id),
  });
  return {
    ...view,
    key: cardKey(id, place),
    actions: { bringDown: () => ask(bringDown, { card: id }), ...view.actions },
    drawn(root, redraw) {
      if (place === "log" && waitsForMe(face, id)) root.setAttribute("data-waiting", t("Kit.waiting.title"));
      else root.removeAttribute("data-waiting");
      view.drawn?.(root, redraw);
    },
  };
}

/** A function that draws cards of this kind at once, with nothing more to wait for. */
export async function painterOf(face: CardFace, sampleId: string): Promise<(id: string) => HTMLElement> {
  await prepareView(cardView(face, sampleId, "log"));
  return (id) => viewElement(cardView(face, id, "log"));
}

/** Outside the log, where Foundry does not draw it again when its message changes. */
export function cardInWindow<Data>(face: CardFace<Data>, id: string, place: Place): View {
  const view = cardView(face, id, place);
  const { hooks = [], concerns = () => true } = view.watch ?? {};
  const watchesMessages = hooks.some((hook) => hook.endsWith("ChatMessage"));
  return {
    ...view,
    watch: {
      hooks: [...hooks, "createChatMessage", "updateChatMessage", "deleteChatMessage"],
      concerns: (subject) =>
        subject instanceof ChatMessage
          ? cardFlagsOf(subject)?.id === id || (watchesMessages && concerns(subject))
          : concerns(subject),
    },
  };
}

/** The card in a small window of its own, where it cannot scroll away. */
export const openCardWindow = <Data>(
  face: CardFace<Data>,
  id: string,
  options: Pick<WindowOptions, "title" | "icon">,
) => openWindow(cardInWindow(face, id, "window"), { ...options, width: 340 });
