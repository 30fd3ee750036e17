// Foundry does not send a client what it missed while disconnected (foundryvtt/foundryvtt issue 10562). A referee
// with such gaps would overwrite others' moves, so a tab that comes back asks the others whether it has any.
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

export function noticeMissedWrites(onMissed: () => void): void {
  let lastWrite: number | undefined;
  /** The latest writes, newest first. They show a gap too short for the clock to tell. */
  let trail: string[] = [];
  const started = performance.now();
  let isAsking = false;

  function saw(write: string): void {
    lastWrite = performance.now();
    trail = [write, ...trail].slice(0, TRAIL);
  }
  for (const type of DOCUMENTS)
    for (const verb of ["create", "update", "delete"] as const)
      Hooks.on(`${verb}${type}`, ({ id }: { id: string | null }) => saw(`${verb}${type} ${id}`));

  game.socket.on("connect", () => {
    isAsking = true;
    send({ kind: "back", quietMs: performance.now() - (lastWrite ?? started), trail });
  });
  hear("back", ({ quietMs, trail: theirs }, { user, tab }) => {
    if (tab === thisTab() || lastWrite === undefined) return;
    const isLater = performance.now() - lastWrite + SLACK_MS < quietMs;
    const differs = trail.slice(0, theirs.length).some((write, i) => write !== theirs[i]);
    if (isLater || differs) send({ kind: "missed", tab }, [user.id]);
  });
  hear("missed", ({ tab }) => {
    if (tab !== thisTab() || !isAsking) return;
    isAsking = false;
    onMissed();
  });
}
