// One browser at a time for a character, with no GM to referee. Foundry has no locks, but of two writes the later
// comes back after the earlier has been heard of. So each browser puts a ticket on the actor and then looks: of any
// two, at least one sees the other. This is the one-bit algorithm of Burns and Lamport.
// A server that broke that order would leave us with what Foundry does anyway: the later of two writes stands.
import { Refusal } from "../../rules/refusal.js";
import { valueAt } from "../../systems/paths.js";
import { newId } from "../module.js";
import { direct, REMOVE } from "../changes/index.js";
import { flagPath } from "../storage/shelves.js";

/** A turn is a few writes. A ticket that stays this long was left by a tab that closed. */
const PATIENCE_MS = 8000;

/** An unlinked token inherits its actor's flags and cannot delete them, so it would wait for ever on a ticket there. */
const pathFor = (actor: Actor.Implementation) => flagPath(actor.isToken ? "tokenTurns" : "turns");

/** The user who holds each. */
const ticketsOn = (actor: Actor.Implementation) =>
  (valueAt(actor, pathFor(actor)) ?? {}) as Record<string, string>;

/** Not if its holder has left, or is this user and took it before reloading. */
function isLive(ticket: string, holder: string): boolean {
  const isFromBefore = holder === game.user.id && ticket < `t${Math.floor(performance.timeOrigin)}`;
  return !isFromBefore && game.users.get(holder)?.active === true;
}

/** Whether some browser is taking its turn, or waiting for it. */
export const isBusy = (actor: Actor.Implementation): boolean =>
  Object.entries(ticketsOn(actor)).some(([ticket, holder]) => isLive(ticket, holder));

const write = (actor: Actor.Implementation, changes: Record<string, unknown>) =>
  direct.update(actor, changes);

const withdraw = (actor: Actor.Implementation, ticket: string) =>
  ticket in ticketsOn(actor) && write(actor, { [`${pathFor(actor)}.${ticket}`]: REMOVE });

/** Until the ticket has gone. It is thrown out if its holder has left, or if patience runs out. */
async function outwait(actor: Actor.Implementation, ticket: string): Promise<void> {
  const isStale = await new Promise<boolean>((resolve) => {
    function look() {
      const holder = ticketsOn(actor)[ticket];
      if (!holder || !isLive(ticket, holder)) stop(holder !== undefined);
    }
    const hooks = (["updateActor", "userConnected"] as const).map(
      (hook) => [hook, Hooks.on(hook, look)] as const,
    );
    const timer = window.setTimeout(() => stop(true), PATIENCE_MS);
    function stop(stale: boolean) {
      for (const [hook, id] of hooks) Hooks.off(hook, id);
      window.clearTimeout(timer);
      resolve(stale);
    }
    look();
  });
  if (isStale) await withdraw(actor, ticket);
}

/** The lower ticket has the right of way: the higher one steps back, and comes again once it has gone. */
async function takeTurn(actor: Actor.Implementation, mine: string): Promise<void> {
  await write(actor, { [`${pathFor(actor)}.${mine}`]: game.user.id });
  const others = Object.keys(ticketsOn(actor)).filter((ticket) => ticket !== mine);
  const lower = others.find((ticket) => ticket < mine);
  if (!lower) {
    for (const ticket of others) await outwait(actor, ticket);
    return;
  }
  await withdraw(actor, mine);
  await outwait(actor, lower);
  return takeTurn(actor, mine);
}

/**
 * Runs work that reads an actor and then writes it, while no other browser does. The work must wait for no
 * person, and calls `requireTurn` before each write in case it was so slow that the others went ahead.
 */
export async function inTurn<Result>(
  actor: Actor.Implementation,
  work: (requireTurn: () => void) => Promise<Result>,
): Promise<Result> {
  // The time comes first, so that what one person does is done in that order.
  const mine = `t${Date.now()}${newId()}`;
  const requireTurn = () => {
    if (!(mine in ticketsOn(actor))) throw new Refusal("record.changed");
  };
  try {
    await takeTurn(actor, mine);
    requireTurn();
    return await work(requireTurn);
  } finally {
    await withdraw(actor, mine);
  }
}
