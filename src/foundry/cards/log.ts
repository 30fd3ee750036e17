import { attempt } from "../notices.js";
import { emptyVault } from "../referee/vault.js";
import { cardFaces } from "./kinds.js";
import { cardFlagsOf, cardMessage } from "./messages.js";

const painters = new Map<string, (id: string) => HTMLElement>();

const isAtEnd = (log: Element) => log.scrollHeight - log.scrollTop - log.clientHeight < 40;

/** Foundry does not follow a message that grows, so a log that was at its end is put back there. */
function place(content: Element, card: HTMLElement): void {
  const following = [...document.querySelectorAll(".chat-scroll")].filter(isAtEnd);
  const follow = () => {
    for (const log of following) if (log.contains(card)) log.scrollTop = log.scrollHeight;
  };
  card.addEventListener("rk-drawn", follow, { once: true });
  content.replaceChildren(card);
}

/** This runs several times for one message (log, toast, pop-out), so it only draws. */
function drawCard(message: ChatMessage.Implementation, html: HTMLElement): void {
  const flags = cardFlagsOf(message);
  const content = html.querySelector(".message-content");
  const face = flags && cardFaces.get(flags.kind);
  if (!flags || !face || !content || !message.isContentVisible) return;
  const paint = painters.get(flags.kind);
  if (paint) return place(content, paint(flags.id));
  void attempt(async () => {
    const [{ painterOf }, loaded] = await Promise.all([import("./draw.js"), face.load()]);
    const paintLate = await painterOf(loaded, flags.id);
    painters.set(flags.kind, paintLate);
    place(content, paintLate(flags.id));
  });
}

export function drawCardsInLog(): void {
  Hooks.on("renderChatMessageHTML", drawCard);
  Hooks.on("deleteChatMessage", (message) => {
    const id = cardFlagsOf(message)?.id;
    if (id && !cardMessage(id)) emptyVault(id);
  });
}
