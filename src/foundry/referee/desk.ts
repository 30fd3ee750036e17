// The referee's side of a request: checked, queued, carried out and answered.
import { Refusal } from "../../rules/refusal.js";
import { attempt } from "../notices.js";
import { findAction } from "./actions.js";
import { hear, send, thisTab, type MessageOf } from "./channel.js";
import { Deposed, isReferee, requireOffice } from "./election.js";
import { requireSmall, requireUnhurried } from "./limits.js";

let queue: Promise<unknown> = Promise.resolve();

/** Runs after everything asked before it, unless this tab has lost the office by then. */
function enqueue<Result>(job: () => Promise<Result>): Promise<Result> {
  const done = queue.then(() => {
    requireOffice();
    return job();
  });
  queue = done.catch(() => undefined);
  return done;
}

async function serve(request: MessageOf<"request">, user: User.Stored): Promise<void> {
  const { id, action, input } = request;
  try {
    requireUnhurried(user.id);
    requireSmall(request);
    const result = await enqueue(async () => (await findAction(action)).serve(input, { id, user }));
    send({ kind: "reply", id, result }, [user.id]);
  } catch (error) {
    if (error instanceof Deposed) return;
    if (!(error instanceof Refusal)) console.error(error);
    const { code, details } = error instanceof Refusal ? error : { code: "fault", details: {} };
    send({ kind: "reply", id, refusal: { code, details } }, [user.id]);
  }
}

async function finishLeftovers(): Promise<void> {
  try {
    await enqueue(async () => (await import("./transact.js")).finishAllEffects());
  } catch (error) {
    if (!(error instanceof Deposed)) throw error;
  }
}

export function openDesk(): void {
  hear("request", (request, { user }) => void (isReferee() && serve(request, user)));
  hear("seated", (_, { user, tab }) => {
    if (user.id !== game.user.id || tab !== thisTab()) return;
    // A write that a lost connection left unanswered must not hold up the new term.
    queue = Promise.resolve();
    void attempt(finishLeftovers);
  });
}
