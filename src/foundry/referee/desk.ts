// The referee's side of a request: checked, queued, carried out and answered.
import { Refusal } from "../../rules/refusal.js";
import { attempt } from "../notices.js";
import { Queue } from "../queue.js";
import { recordTypes } from "../registries.js";
import { findAction } from "./actions.js";
import { hear, send, thisTab, type MessageOf } from "./channel.js";
import { mayHaveEffects } from "./effects.js";
import { Deposed, isReferee, requireOffice } from "./election.js";
import { requireSmall, requireUnhurried } from "./limits.js";

const queue = new Queue();

/** Runs after everything asked before it, unless this tab has lost the office by then. */
const enqueue = <Result>(job: () => Promise<Result>): Promise<Result> =>
  queue.add(() => {
    requireOffice();
    return job();
  });

/** The next referee takes the work up again, and its answer is the one that counts. */
const isForNextReferee = (error: unknown) =>
  error instanceof Deposed || (error instanceof Refusal && !isReferee());

async function serve(request: MessageOf<"request">, user: User.Stored): Promise<void> {
  const { id, action, input } = request;
  try {
    requireUnhurried(user.id);
    requireSmall(request);
    const result = await enqueue(async () => (await findAction(action)).serve(input, { id, user }));
    send({ kind: "reply", id, result }, [user.id]);
  } catch (error) {
    if (isForNextReferee(error)) return;
    if (!(error instanceof Refusal)) console.error(error);
    const { code, details } = error instanceof Refusal ? error : { code: "fault", details: {} };
    send({ kind: "reply", id, refusal: { code, details } }, [user.id]);
  }
}

async function finishLeftovers(): Promise<void> {
  if (!recordTypes.all().some((entry) => entry.shelves().some(mayHaveEffects))) return;
  try {
    await enqueue(async () => (await import("./transact.js")).finishAllEffects());
  } catch (error) {
    if (!isForNextReferee(error)) throw error;
  }
}

export function openDesk(): void {
  hear("request", (request, { user }) => void (isReferee() && serve(request, user)));
  hear("seated", (_, { user, tab }) => {
    if (user.id === game.user.id && tab === thisTab()) void attempt(finishLeftovers);
  });
}
