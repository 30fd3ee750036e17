import { COINS, tidy, worthOf, type ByCoin, type Coin } from "./goods.js";

const largestFirst = (rates: ByCoin) =>
  COINS.flatMap((coin): [Coin, number][] => (rates[coin] ? [[coin, rates[coin]]] : [])).sort(
    (a, b) => b[1] - a[1],
  );

/** An amount in gold, silver and copper, as people would hand it over. Less than the smallest coin is dropped. */
export function inCoins(gold: number, rates: ByCoin): ByCoin {
  const coins: ByCoin = {};
  for (const [coin, rate] of largestFirst(rates).filter(([coin]) => coin !== "pp" && coin !== "ep")) {
    const count = Math.floor(tidy(gold / rate));
    if (count) coins[coin] = count;
    gold = tidy(gold - count * rate);
  }
  return coins;
}

/** What paying does to each kind of coin, change included. Undefined if the purse holds too little. */
export function payment(purse: ByCoin, gold: number, rates: ByCoin): ByCoin | undefined {
  if (worthOf(purse, rates) < tidy(gold)) return undefined;
  const change: ByCoin = {};
  const kinds = largestFirst(rates);
  const spend = (coin: Coin, rate: number, wanted: number) => {
    const count = Math.min(wanted, Math.floor((purse[coin] ?? 0) + (change[coin] ?? 0)));
    if (count <= 0) return;
    change[coin] = (change[coin] ?? 0) - count;
    gold = tidy(gold - count * rate);
  };
  for (const [coin, rate] of kinds) spend(coin, rate, Math.floor(tidy(gold / rate)));
  // Every coin that is left is worth more than what is still owed, so the smallest is broken.
  for (const [coin, rate] of kinds.reverse()) if (gold > 0) spend(coin, rate, 1);
  if (gold > 0) return undefined;
  const back = inCoins(-gold, rates);
  for (const coin of COINS) if (back[coin]) change[coin] = (change[coin] ?? 0) + back[coin];
  return change;
}
