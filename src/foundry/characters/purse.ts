// An actor's money, whether the game system keeps coins as fields, as items or not at all. Amounts are in gold pieces.
import { coinId, COINS, worthOf, type ByCoin, type Coin } from "../../rules/encumbrance/goods.js";
import { inCoins, payment } from "../../rules/encumbrance/money.js";
import { Refusal } from "../../rules/refusal.js";
import type { Changes } from "../../systems/game-system.js";
import { newId } from "../module.js";
import { hasReceived, receipt } from "../referee/effects.js";
import { updatePaths } from "../storage/shelves.js";
import { quantityPath } from "../system.js";
import { t } from "../words.js";
import { createItems, inventoryOf, tallyChanges, updateItems, writing, type Tally } from "./inventory.js";

export interface Purse {
  coins: ByCoin;
  /** What it is all worth. */
  gold: number;
  /** What each kind of coin in use is worth. */
  rates: ByCoin;
}

export interface CoinOptions {
  /** With an id, such as a pending effect's, doing it a second time changes nothing. */
  once?: string;
  /** Other changes to the actor. They are in the same write, unless coins are items. */
  alongWith?: Changes;
}

const stacksOf = (actor: Actor.Implementation) =>
  inventoryOf(actor).goods.filter(({ coin, home }) => coin && home !== "within");

export function purseOf(actor: Actor.Implementation): Purse {
  const coins: ByCoin = {};
  for (const { coin, quantity } of stacksOf(actor)) coins[coin!] = (coins[coin!] ?? 0) + quantity;
  const { rates } = inventoryOf(actor);
  return { coins, rates, gold: worthOf(coins, rates) };
}

function isDone(actor: Actor.Implementation, once: string | undefined): boolean {
  const holders = [actor, ...stacksOf(actor).flatMap(({ id }) => actor.items.get(id) ?? [])];
  return once !== undefined && holders.some((holder) => hasReceived(holder, once));
}

async function changeCoinItems(
  actor: Actor.Implementation,
  change: [Coin, number][],
  once: string | undefined,
) {
  const { coins, rates } = purseOf(actor);
  const short = change.find(([coin, added]) => (coins[coin] ?? 0) + added < 0);
  if (short) throw new Refusal("purse.tooFew", { name: t(`Coin.${short[0]}`) });
  // New stacks start empty, so that all the amounts change in one write.
  const missing = change.filter(([coin]) => coins[coin] === undefined);
  const created = missing.map(([coin]) => ({ _id: newId(), ...writing().coinItem?.(coin, rates[coin]!) }));
  if (created.length) await createItems(actor, created);
  const stacks = stacksOf(actor);
  const updates = change.flatMap(([coin, rest]) =>
    stacks.flatMap(({ id, quantity, coin: kind }) => {
      const item = actor.items.get(id);
      const added = Math.max(rest, -quantity);
      if (!item || kind !== coin || !added) return [];
      rest -= added;
      return [{ _id: id, [quantityPath(item)]: quantity + added, ...(once && receipt(item, once)) }];
    }),
  );
  await updateItems(actor, updates);
}

/** Adds so many coins of each kind, or takes them away. The user must own the actor. */
export async function changeCoins(
  actor: Actor.Implementation,
  added: ByCoin,
  { once, alongWith }: CoinOptions = {},
) {
  const change = COINS.flatMap((coin): [Coin, number][] => (added[coin] ? [[coin, added[coin]]] : []));
  const { rates, pounds } = inventoryOf(actor);
  if (change.some(([coin, count]) => !rates[coin] || !Number.isFinite(count)))
    throw new Refusal("purse.amount");
  if (writing().coinItem) {
    if (!isDone(actor, once)) await changeCoinItems(actor, change, once);
    if (alongWith && !(once && hasReceived(actor, once)))
      await updatePaths(actor, { ...alongWith, ...(once && receipt(actor, once)) });
  } else if (!isDone(actor, once)) {
    const tallies = change.map(([coin, count]): [Tally, number] => [
      {
        id: coinId(coin),
        name: t(`Coin.${coin}`),
        kind: "coins",
        coin,
        quantity: 0,
        listed: 0.1 / pounds,
        value: rates[coin]!,
      },
      count,
    ]);
    await updatePaths(actor, {
      ...alongWith,
      ...tallyChanges(actor, tallies),
      ...(once && receipt(actor, once)),
    });
  }
}

function requireAmount(gold: number): void {
  if (!(gold >= 0 && gold < Infinity)) throw new Refusal("purse.amount");
}

/** Pays with whatever coins there are, and takes change. It refuses, and takes nothing, if there is too little. */
export async function pay(
  actor: Actor.Implementation,
  gold: number,
  options: CoinOptions = {},
): Promise<void> {
  requireAmount(gold);
  const purse = purseOf(actor);
  const change = isDone(actor, options.once) ? {} : payment(purse.coins, gold, purse.rates);
  if (!change) throw new Refusal("purse.short", { name: actor.name, has: purse.gold, needs: gold });
  await changeCoins(actor, change, options);
}

export async function give(
  actor: Actor.Implementation,
  gold: number,
  options: CoinOptions = {},
): Promise<void> {
  requireAmount(gold);
  await changeCoins(actor, inCoins(gold, purseOf(actor).rates), options);
}
