import { tidy } from "../../rules/encumbrance/goods.js";
import { RULESETS } from "../../rules/encumbrance/rulesets.js";
import { byRuleset, weigh } from "../../rules/encumbrance/weigh.js";
import { Refusal } from "../../rules/refusal.js";
import type { SystemSetting } from "../adapter.js";
import { dnd5eGoods } from "./dnd5e.js";
import { oseGoods } from "./ose.js";
import { pf2eGoods } from "./pf2e.js";
import { plainGoods } from "./plain.js";
import type { Holder, Reader, SystemInventory } from "./reader.js";
import { d35eGoods, pf1Goods } from "./third-edition.js";

const READERS = new Map<string, Reader>([
  ["dnd5e", dnd5eGoods],
  ["pf2e", pf2eGoods],
  ["pf1", pf1Goods],
  ["D35E", d35eGoods],
  ["ose", oseGoods],
  ["ose-dev", oseGoods],
  ["age-system", plainGoods({ gp: 1, sp: 0.01, cp: 0.0001 })],
]);

/** The goods and coins of a live actor or of its source data. */
export const readInventory = (
  systemId: string,
  actor: Holder,
  setting: SystemSetting = () => undefined,
): SystemInventory => (READERS.get(systemId) ?? plainGoods())(actor, setting);

/** The weight carried, by the game system's default rules, in its unit. One with no such rules gets the kit's sheet. */
export function weighActor(systemId: string, actorData: Holder): number {
  if (!actorData?.system || !(Symbol.iterator in Object(actorData.items ?? [])))
    throw new Refusal("encumbrance.notActorData");
  const inventory = readInventory(systemId, actorData);
  const { total } = weigh(inventory, inventory.counting ?? byRuleset(inventory, RULESETS["swords-wizardry"]));
  // These systems show a tenth of a pound.
  return /^(dnd5e|pf1|D35E)$/.test(systemId) ? Math.round(tidy(total * 10)) / 10 : total;
}
