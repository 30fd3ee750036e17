import { attempt } from "../notices.js";
import { watchConnection } from "../referee/connection.js";
import { emptyVault } from "../referee/vault.js";
import { cardFaces } from "./kinds.js";
import { cardFlagsOf, cardMessage, type CardFlags } from "./messages.js";

const DRAWN_AT_ONCE = 20;
const MOST_RECALLED = 50;
const NIGHT_MS = 8 * 60 * 60 * 1000;

const inOrder = () => game.messages.contents.toSorted((a, b) => a.timestamp - b.timestamp);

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

function paintCard(flags: CardFlags, content: Element): void {
  const face = cardFaces.get(flags.kind);
  if (!face) return;
  const paint = painters.get(flags.kind);
  if (paint) return place(content, paint(flags.id));
  void attempt(async () => {
    const [{ painterOf }, loaded] = await Promise.all([import("./draw.js"), face.load()]);
    const paintLate = await painterOf(loaded, flags.id);
    painters.set(flags.kind, paintLate);
    place(content, paintLate(flags.id));
  });
}

/** Messages from before the latest few at start-up. Each keeps its summary until it is scrolled to, or changes. */
let older: Set<string> | undefined;

/** This runs several times for one message (log, toast, pop-out), so it only draws. */
function drawCard(message: ChatMessage.Implementation, html: HTMLElement): void {
  const flags = cardFlagsOf(message);
  const content = html.querySelector(".message-content");
  if (!flags || !content || !message.isContentVisible) return;
  older ??= new Set(
    inOrder()
      .slice(0, -DRAWN_AT_ONCE)
      .map(({ id }) => id),
  );
  if (!older.has(message.id!)) return paintCard(flags, content);
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      paintCard(flags, content);
    },
    { scrollMargin: "600px" } as IntersectionObserverInit,
  );
  watcher.observe(content);
}

function lookAt(message: ChatMessage.Implementation): void {
  const id = cardFlagsOf(message)?.id;
  if (id) void attempt(async () => (await import("./waiting.js")).lookAt(id));
}

/** After a reload or a lost connection. A card from an earlier game night is left alone until it changes. */
function lookAtRecent(): void {
  const since = Date.now() - NIGHT_MS;
  const recent = inOrder().filter((message) => message.timestamp > since && cardFlagsOf(message));
  recent.slice(-MOST_RECALLED).forEach(lookAt);
}

export function drawCardsInLog(): void {
  Hooks.on("renderChatMessageHTML", drawCard);
  Hooks.once("ready", lookAtRecent);
  watchConnection((standing) => standing === "current" && lookAtRecent());
  for (const verb of ["create", "update", "delete"] as const)
    Hooks.on(`${verb}ChatMessage`, (message: ChatMessage.Implementation) => {
      older?.delete(message.id!);
      lookAt(message);
    });
  Hooks.on("deleteChatMessage", (message) => {
    const id = cardFlagsOf(message)?.id;
    if (id && !cardMessage(id)) emptyVault(id);
  });
}
