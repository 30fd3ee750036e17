// Foundry does not send a client what it missed while disconnected (foundryvtt/foundryvtt issue 10562). A tab with
// such gaps would write over others' moves, so one that comes back asks the others whether it has any.
import { Refusal } from "../../rules/refusal.js";
import { hear, send, thisTab } from "./channel.js";

const DOCUMENTS = [
  "ChatMessage",
  "JournalEntry",
  "JournalEntryPage",
  "Setting",
  "Actor",
  "Item",
  "ActiveEffect",
  "Token",
  "Combat",
  "Combatant",
  "RollTable",
] as const;
/** Two tabs see one write at slightly different times. */
const SLACK_MS = 250;
const TRAIL = 5;
/** One a second. If no tab has answered by then, none that stayed connected has anything to object. */
const INQUIRIES = 3;
/** Time enough for others to come, play and go, leaving nobody to object. A live server pings more often. */
const LONG_ABSENCE_MS = 90_000;

type Write = [verb: string, id: string | null, changes: object | false];

/** Short, and yet enough to tell apart two changes to one document. */
function markOf([verb, id, changes]: Write): string {
  const text = JSON.stringify(changes);
  return `${verb} ${id} ${text.length} ${text.slice(-200)}`;
}

/** A tab that is behind stays so until it is reloaded. */
export type Standing = "current" | "away" | "behind";
let standing: Standing = "current";

export const isCurrent = (): boolean => standing === "current" && game.socket.connected;

const refusal = () => new Refusal(standing === "behind" ? "connection.behind" : "connection.lost");

/** Call it before locking or writing a document. It refuses if this tab's copy may be stale. */
export const requireFresh: (document: { readonly uuid: string | null }) => void = () => {
  if (!isCurrent()) throw refusal();
};

/** How to fail each piece of work that waits for the server. */
const waiting = new Set<(error: Refusal) => void>();

/**
 * For work that writes. It is refused while offline, when socket.io would keep a write and send it later over
 * whatever came between. It fails if the connection drops, when the server's answer would never come.
 */
export function whileCurrent<Result>(work: () => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    if (!isCurrent()) return reject(refusal());
    const done = work();
    waiting.add(reject);
    void done.then(resolve, reject).finally(() => waiting.delete(reject));
  });
}

/** Times are by the wall clock, since `performance.now` stops while a laptop sleeps. */
export function watchConnection(onChange: (standing: Standing) => void): void {
  let lastWrite: number | undefined;
  /** The latest writes, newest first. They show a gap too short for the clock to tell. */
  let trail: Write[] = [];
  const started = Date.now();
  let [connectedSince, lastHeard] = [started, started];
  let timer: number | undefined;

  function become(next: Standing): void {
    window.clearTimeout(timer);
    if (standing !== "behind" && standing !== next) onChange((standing = next));
  }

  function saw(write: Write): void {
    lastHeard = lastWrite = Date.now();
    trail = [write, ...trail].slice(0, TRAIL);
  }
  for (const type of DOCUMENTS)
    for (const verb of ["create", "update", "delete"] as const)
      Hooks.on(`${verb}${type}`, ({ id }: { id: string | null }, changes: object) =>
        saw([verb, id, verb === "update" && changes]),
      );

  game.socket.io.on("ping", () => (lastHeard = Date.now()));
  game.socket.on("disconnect", () => {
    // The server may have made a write that this tab will never hear of.
    become(waiting.size ? "behind" : "away");
    for (const fail of waiting) fail(refusal());
  });
  game.socket.on("connect", () => {
    const known = { heard: lastHeard, wrote: lastWrite ?? started, trail: trail.map(markOf) };
    connectedSince = lastHeard = Date.now();
    if (lastHeard - known.heard > LONG_ABSENCE_MS) return become("behind");
    // More than once, since a server may not listen yet at the moment of connecting.
    function inquire(triesLeft: number): void {
      if (!triesLeft) return become("current");
      const now = Date.now();
      send({ kind: "back", awayMs: now - known.heard, quietMs: now - known.wrote, trail: known.trail });
      timer = window.setTimeout(() => inquire(triesLeft - 1), 1000);
    }
    inquire(INQUIRIES);
  });

  hear("back", ({ awayMs, quietMs, trail: theirs }, { user, tab }) => {
    if (tab === thisTab()) return;
    const isLater = lastWrite !== undefined && Date.now() - lastWrite + SLACK_MS < quietMs;
    const missed = isLater || trail.slice(0, theirs.length).some((write, i) => markOf(write) !== theirs[i]);
    const stayed = isCurrent() && Date.now() - connectedSince > awayMs;
    if (missed || stayed) send({ kind: "checked", tab, missed }, [user.id]);
  });
  hear("checked", ({ tab, missed }) => tab === thisTab() && become(missed ? "behind" : "current"));
}
