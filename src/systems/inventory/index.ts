import { POUND, tidy } from "../../rules/encumbrance/goods.js";
import { RULESETS, USUAL_RULESET } from "../../rules/encumbrance/rulesets.js";
import { byRuleset, weigh } from "../../rules/encumbrance/weigh.js";
import { Refusal } from "../../rules/refusal.js";
import type { SystemSetting } from "../game-system.js";
import { gameSystem } from "../index.js";
import type { Carrier, CarrierReader } from "./carrier.js";
import type { Goods, OwnRuleset } from "./goods.js";
import { coinGood, RATES, type Holder, type SystemInventory } from "./reader.js";

/** For a game system that describes no goods: its items are not listed, and the kit keeps a list of its own. */
const NO_GOODS: Goods = {
  read: () => ({ ...POUND, goods: [], rates: RATES, coin: coinGood("gp", 1, 0.1, RATES) }),
  quantityPath: () => "",
  weight: () => ({}),
};

export const goodsOf = (systemId: string): Goods => gameSystem(systemId).goods ?? NO_GOODS;

/** The goods and coins of a live actor or of its source data. */
export const readInventory = (
  systemId: string,
  actor: Holder,
  setting: SystemSetting = () => undefined,
): SystemInventory => goodsOf(systemId).read(actor, setting);

export const readCarrier = (systemId: string, ...given: Parameters<CarrierReader>): Carrier =>
  goodsOf(systemId).carrier?.(...given) ?? {};

/** The ruleset that is a game system's own, or else the kit's usual one. */
export const nativeRules = (systemId: string, setting: SystemSetting): OwnRuleset =>
  goodsOf(systemId).ruleset?.(setting) ?? { id: USUAL_RULESET, isApplied: false };

/** The weight carried, by the game system's default rules, in its unit. One with no such rules gets the kit's sheet. */
export function weighActor(systemId: string, actorData: Holder): number {
  if (!actorData?.system || !(Symbol.iterator in Object(actorData.items ?? [])))
    throw new Refusal("encumbrance.notActorData");
  const inventory = readInventory(systemId, actorData);
  const { total } = weigh(inventory, inventory.counting ?? byRuleset(inventory, RULESETS[USUAL_RULESET]));
  return goodsOf(systemId).showsTenths ? Math.round(tidy(total * 10)) / 10 : total;
}
