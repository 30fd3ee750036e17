// One browser at a time for a character, with no GM to referee. Foundry has no locks, but its server puts all
// writes in one order. So each browser adds a ticket to the actor, and waits for the tickets that it finds there
// when its own comes back: whoever comes later finds this one.
import { Refusal } from "../rules/refusal.js";
import { valueAt } from "../systems/paths.js";
import { newId } from "./module.js";
import { deletion } from "./pages/store.js";
import { flagPath } from "./storage/shelves.js";

/** A turn is a few writes. A ticket that stays this long was left by a tab that closed. */
const PATIENCE_MS = 8000;
const TICKETS = flagPath("turns");

/** The user who holds each. */
const ticketsOn = (actor: Actor.Implementation) => (valueAt(actor, TICKETS) ?? {}) as Record<string, string>;

/** Whether some browser is taking its turn, or waiting for it. */
export const isBusy = (actor: Actor.Implementation): boolean =>
  Object.values(ticketsOn(actor)).some((holder) => game.users.get(holder)?.active);

const write = (actor: Actor.Implementation, changes: Record<string, unknown>) =>
  actor.update(changes as never, { render: false });

const withdraw = (actor: Actor.Implementation, ticket: string) =>
  ticket in ticketsOn(actor) && write(actor, deletion(TICKETS, ticket));

/** Until the ticket has gone, or its holder has, or patience runs out. */
function outwait(actor: Actor.Implementation, ticket: string): Promise<void> {
  return new Promise((resolve) => {
    const look = () => void (game.users.get(ticketsOn(actor)[ticket] ?? "")?.active || stop());
    const hooks = (["updateActor", "userConnected"] as const).map(
      (hook) => [hook, Hooks.on(hook, look)] as const,
    );
    const timer = window.setTimeout(stop, PATIENCE_MS);
    function stop() {
      for (const [hook, id] of hooks) Hooks.off(hook, id);
      window.clearTimeout(timer);
      resolve();
    }
    look();
  });
}

/**
 * Runs work that reads an actor and then writes it, while no other browser does. The work must wait for no
 * person, and calls `requireTurn` before each write in case it was so slow that the others went ahead.
 */
export async function inTurn<Result>(
  actor: Actor.Implementation,
  work: (requireTurn: () => void) => Promise<Result>,
): Promise<Result> {
  const mine = newId();
  const requireTurn = () => {
    if (!(mine in ticketsOn(actor))) throw new Refusal("record.changed");
  };
  await write(actor, { [`${TICKETS}.${mine}`]: game.user.id });
  try {
    const tickets = Object.keys(ticketsOn(actor));
    for (const ticket of tickets.slice(0, tickets.indexOf(mine))) {
      await outwait(actor, ticket);
      await withdraw(actor, ticket);
    }
    requireTurn();
    return await work(requireTurn);
  } finally {
    await withdraw(actor, mine);
  }
}
