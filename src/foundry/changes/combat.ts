import { Refusal } from "../../rules/refusal.js";
import { requireFresh, whileCurrent } from "../referee/connection.js";
import { t } from "../words.js";

/**
 * Starts a Combat or moves it on a turn. It goes through Foundry's own methods, so that the game system's turn
 * events happen. Those cannot be put back, so this is checked but is never a part of a larger change.
 */
export async function advanceCombat(combat: Combat.Stored): Promise<void> {
  requireFresh(combat);
  const position = () => `${combat.round} ${combat.turn}`;
  const before = position();
  await whileCurrent<unknown>(() => (combat.started ? combat.nextTurn() : combat.startCombat()));
  if (position() === before) throw new Refusal("change.vetoed", { name: t("Change.target.Combat") });
}
