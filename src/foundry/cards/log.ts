import { attempt } from "../notices.js";
import { emptyVault } from "../referee/vault.js";
import { cardFaces } from "./kinds.js";
import { cardFlagsOf, cardMessage } from "./messages.js";

const painters = new Map<string, (id: string) => HTMLElement>();

/** A card is taller than the summary that it replaces, so a log that was at its end is put back there. */
function replaceLate(content: Element, card: HTMLElement): void {
  const scroller = content.closest(".chat-scroll");
  const wasAtEnd = scroller && scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
  content.replaceChildren(card);
  if (wasAtEnd) scroller.scrollTop = scroller.scrollHeight;
}

/** This runs several times for one message (log, toast, pop-out), so it only draws. */
function drawCard(message: ChatMessage.Implementation, html: HTMLElement): void {
  const flags = cardFlagsOf(message);
  const content = html.querySelector(".message-content");
  const face = flags && cardFaces.get(flags.kind);
  if (!flags || !face || !content || !message.isContentVisible) return;
  const paint = painters.get(flags.kind);
  if (paint) return content.replaceChildren(paint(flags.id));
  void attempt(async () => {
    const [{ painterOf }, loaded] = await Promise.all([import("./draw.js"), face.load()]);
    const paintLate = await painterOf(loaded, flags.id);
    painters.set(flags.kind, paintLate);
    replaceLate(content, paintLate(flags.id));
  });
}

export function drawCardsInLog(): void {
  Hooks.on("renderChatMessageHTML", drawCard);
  Hooks.on("deleteChatMessage", (message) => {
    const id = cardFlagsOf(message)?.id;
    if (id && !cardMessage(id)) emptyVault(id);
  });
}
