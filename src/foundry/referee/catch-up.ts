// Foundry does not send a client what it missed while disconnected (foundryvtt/foundryvtt issue 10562). A referee
// with such gaps would overwrite others' moves, so a tab that comes back asks the others whether it has any.
import { hear, send, thisTab } from "./channel.js";

const DOCUMENTS = ["ChatMessage", "JournalEntryPage", "Setting", "Actor", "Item"] as const;
/** Two tabs see one write at slightly different times. */
const SLACK_MS = 250;

export function noticeMissedWrites(onMissed: () => void): void {
  let lastWrite: number | undefined;
  const started = performance.now();
  let isAsking = false;

  const saw = () => void (lastWrite = performance.now());
  for (const type of DOCUMENTS)
    for (const verb of ["create", "update", "delete"] as const) Hooks.on(`${verb}${type}`, saw);

  game.socket.on("connect", () => {
    isAsking = true;
    send({ kind: "back", quietMs: performance.now() - (lastWrite ?? started) });
  });
  hear("back", ({ quietMs }, { user, tab }) => {
    if (tab === thisTab() || lastWrite === undefined) return;
    if (performance.now() - lastWrite + SLACK_MS < quietMs) send({ kind: "missed", tab }, [user.id]);
  });
  hear("missed", ({ tab }) => {
    if (tab !== thisTab() || !isAsking) return;
    isAsking = false;
    onMissed();
  });
}
