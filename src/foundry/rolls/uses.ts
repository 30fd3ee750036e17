// What can be used only so often in a game night. A character's uses are kept on the actor, a player's d30 on the user.
import * as v from "valibot";
import { spentSchema, tallied, tallySchema, timesUsed, type Spent } from "../../rules/dice/extras.js";
import type { Modifier } from "../../rules/dice/modifiers.js";
import { actorAt } from "../actors.js";
import { currentNight } from "../nights.js";
import type { Transaction } from "../referee/transact.js";
import { defineRecord } from "../storage/record.js";
import { flagShelf, kept } from "../storage/shelves.js";

const D30 = "d30";

export const usesRecord = defineRecord("uses", tallySchema);

export { spentSchema, type Spent };

const tallyOf = (holder: Actor.Implementation | User.Implementation) =>
  kept(usesRecord, flagShelf(holder, usesRecord.id), { night: 0, rolls: {} });

export const usesLeft = (actor: Actor.Implementation | undefined, { id, uses }: Modifier): number =>
  uses === undefined ? Infinity : actor ? uses - timesUsed(tallyOf(actor).get(), currentNight(), id) : 0;

export const hasD30 = (player: User.Implementation): boolean =>
  timesUsed(tallyOf(player).get(), currentNight(), D30) === 0;

/** For a GM to mend a slip: gives a player's d30 back, whichever roll took it. */
export const restoreD30 = (player: User.Implementation) =>
  tallyOf(player).change(({ night }) => ({ night, rolls: {} }));

async function write(
  { ticket, night, actor: uuid, modifiers, d30 }: Spent,
  isRefund: boolean,
): Promise<void> {
  const actor = modifiers.length ? actorAt(uuid) : undefined;
  const player = d30 ? game.users.get(d30) : undefined;
  if (actor) await tallyOf(actor).change((tally) => tallied(tally, night, ticket, isRefund ? [] : modifiers));
  if (player) await tallyOf(player).change((tally) => tallied(tally, night, ticket, isRefund ? [] : [D30]));
}

/** On the referee. The uses go once the transaction is written. */
export function spend(transaction: Transaction, spent: Spent | null | undefined): void {
  if (spent) transaction.effect("uses", { spent, isRefund: false });
}

export function refund(transaction: Transaction, spent: Spent | null | undefined): void {
  if (spent) transaction.effect("uses", { spent, isRefund: true });
}

/** For a roll that needs no referee, made by the actor's owner. */
export const spendNow = async (spent: Spent | null | undefined) => spent && write(spent, false);

export function carryOutUses(data: unknown): Promise<void> {
  const { spent, isRefund } = v.parse(v.object({ spent: spentSchema, isRefund: v.boolean() }), data);
  return write(spent, isRefund);
}
