// Where each game system keeps what the kit changes in an inventory.
import { COINS, type Coin } from "../../rules/encumbrance/goods.js";
import type { SystemSetting } from "../adapter.js";
import { valueAt } from "../paths.js";
import { poundsPerUnit } from "./dnd5e.js";
import { coinPath, weightPath } from "./plain.js";
import { METALS, type Holder, type SystemInventory } from "./reader.js";

/** By dotted path. */
export type Changes = Record<string, unknown>;

export interface Writing {
  /** The actor type that suits a heap of goods. */
  stashType?: string;
  /** The system's own flag for what is carried, if its sheet leaves out the rest. */
  carried?: string;
  /** Where an item names its container, and where a container lists its contents. */
  container?: string;
  contents?: string;
  /** Takes an item out of its container. */
  loose?: Changes;
  /** Puts away an item that somebody has just been handed. */
  stowed?: Changes;
  /** A new item, where coins are items. */
  coinItem?(coin: Coin, value: number): object;
  weight?(item: object, listed: number, inventory: SystemInventory): Changes;
}

const stowed = { "system.equipped": false };
const coinName = (coin: Coin) => METALS[COINS.indexOf(coin)]!.replace(/./, (letter) => letter.toUpperCase());

const ose: Writing = {
  stashType: "character",
  container: "system.containerId",
  contents: "system.itemIds",
  loose: { "system.containerId": "" },
  stowed,
  // The system knows coins by these names.
  coinItem: (coin, cost) => ({
    name: coin.toUpperCase(),
    type: "item",
    system: { treasure: true, cost, weight: 1, quantity: { value: 0 } },
  }),
};

const WRITINGS: Record<string, Writing> = {
  dnd5e: {
    stashType: "group",
    container: "system.container",
    loose: { "system.container": null },
    stowed: { ...stowed, "system.attuned": false },
    weight: (item, listed, { pounds }) => ({ [weightPath(item)]: (listed * pounds) / poundsPerUnit(item) }),
  },
  // Its "dropped" items still count on its sheet, so they go to the stash.
  pf2e: {
    stashType: "loot",
    container: "system.containerId",
    loose: { "system.containerId": null, "system.equipped.carryType": "worn" },
    stowed: { "system.equipped.handsHeld": 0, "system.equipped.inSlot": false },
    coinItem: (coin) => ({
      name: `${coinName(coin)} Pieces`,
      type: "treasure",
      system: {
        category: "coin",
        stackGroup: "coins",
        bulk: { value: 1 },
        price: { value: { [coin]: 1 } },
        quantity: 0,
      },
    }),
    weight: (_, listed) => ({ "system.bulk.value": listed >= 1 ? Math.round(listed) : listed && 0.1 }),
  },
  pf1: {
    stashType: "npc",
    carried: "system.carried",
    stowed,
    weight: (_, listed, { pounds }) => ({ "system.weight.value": listed * pounds }),
  },
  D35E: {
    stashType: "npc",
    carried: "system.carried",
    container: "system.containerId",
    loose: { "system.containerId": "none", "system.containerWeightless": false },
    stowed,
  },
  ose,
  "ose-dev": ose,
  "swords-wizardry": { stashType: "container" },
  "age-system": { stashType: "char", stowed: { "system.equiped": false } },
};

export const writingFor = (systemId: string): Writing => WRITINGS[systemId] ?? {};

export const quantityPath = (item: unknown): string =>
  valueAt(item, "system.quantity") instanceof Object ? "system.quantity.value" : "system.quantity";

export const weightChanges = (
  systemId: string,
  item: object,
  listed: number,
  inventory: SystemInventory,
): Changes => writingFor(systemId).weight?.(item, listed, inventory) ?? { [weightPath(item)]: listed };

/** Undefined where coins are items, or where the sheet shows no such field. */
export function coinField(
  systemId: string,
  actor: Holder,
  coin: Coin,
  setting: SystemSetting,
): string | undefined {
  const isHidden = systemId === "age-system" && setting("wealthType") !== "coins";
  return isHidden || writingFor(systemId).coinItem ? undefined : coinPath(actor, coin);
}
