// Shared state has one writer, the referee: the newest tab of the active GM. Tabs claim the office when
// something changes. There is no heartbeat, because the timers of a hidden tab crawl.
import { notify } from "../notices.js";
import { t } from "../words.js";
import { isCurrent, watchConnection } from "./connection.js";
import { hear, send, thisTab } from "./channel.js";

/** Long enough for a newer tab to object, and for the last referee's final write to arrive. */
const SETTLE_MS = 750;

let office: "out" | "claimed" | "held" = "out";
let timer: number | undefined;

export const isReferee = (): boolean => office === "held" && game.user.isActiveGM;

/** Thrown in place of a write by a tab that has lost the office. The new referee is sent the request again. */
export class Deposed extends Error {}

export function requireOffice(): void {
  if (!isReferee()) throw new Deposed();
}

const callElection = (): void => send({ kind: "elect" });

function stepDown(): void {
  office = "out";
  window.clearTimeout(timer);
}

function stand(): void {
  if (!game.user.isActiveGM || !isCurrent()) return stepDown();
  send({ kind: "claim", opened: performance.timeOrigin });
  if (office !== "out") return;
  office = "claimed";
  timer = window.setTimeout(() => {
    office = "held";
    send({ kind: "seated" });
  }, SETTLE_MS);
}

function leave(): void {
  const held = office === "held";
  stepDown();
  if (held) callElection();
}

export function joinElections(): void {
  hear("elect", (_, { tab }) => tab !== thisTab() && stand());
  hear("claim", ({ opened }, { user, tab }) => {
    if (user.id !== game.user.id || tab === thisTab()) return;
    const isNewer = opened === performance.timeOrigin ? tab > thisTab() : opened > performance.timeOrigin;
    if (isNewer) stepDown();
    else stand();
  });
  hear("seated", (_, { user, tab }) => {
    // Another tab took over while this one was too slow to object, so this one must settle afresh.
    if (user.id !== game.user.id || tab === thisTab() || office !== "held") return;
    stepDown();
    stand();
  });

  Hooks.on("userConnected", (user) => void (user.isGM && stand()));
  Hooks.on("updateUser", (_user, changes) => void ("role" in changes && stand()));
  watchConnection((standing) => {
    stand();
    if (standing !== "behind") return;
    if (game.user.isGM) callElection();
    notify("warn", t("Refusal.connection.behind"), { permanent: true });
  });
  window.addEventListener("pagehide", leave);
  document.addEventListener("freeze", leave);
  document.addEventListener("resume", stand);
  stand();
}

/** For a request of this tab's own that went unanswered: it may be the only tab left to stand. */
export function reopenElection(): void {
  callElection();
  stand();
}
