import * as v from "valibot";
import { clamp } from "../../rules/numbers.js";
import { Refusal } from "../../rules/refusal.js";
import type { HitPoints } from "../../systems/game-system.js";
import { numberAt } from "../../systems/paths.js";
import { actorAt } from "../actors.js";
import { updateOnce } from "../referee/effects.js";
import type { Transaction } from "../referee/transact.js";
import { system } from "../system.js";
import { worldMapping } from "./traits.js";

/** What damage really took from an actor, which is exactly what taking it back returns. */
export const lossSchema = v.object({ actor: v.string(), value: v.number(), temporary: v.number() });
export type Loss = v.InferOutput<typeof lossSchema>;

/** Undefined if the kit does not know where this actor's hit points are. */
export function hitPointsOf(actor: Actor.Implementation): HitPoints | undefined {
  const known = system().hitPoints;
  const mapped = worldMapping.get().hp?.path;
  const candidates = mapped && mapped !== known?.value ? [{ value: mapped, floor: 0 }, known] : [known];
  return candidates.find((paths) => paths && numberAt(actor, paths.value) !== undefined);
}

/** Damages an actor once the transaction is written. */
export function dealDamage(transaction: Transaction, actor: Actor.Implementation, damage: number): Loss {
  const paths = hitPointsOf(actor);
  if (!paths) throw new Refusal("noHitPoints");
  const temporary = clamp(paths.temporary ? (numberAt(actor, paths.temporary) ?? 0) : 0, 0, damage);
  const value = clamp(numberAt(actor, paths.value)! - paths.floor, 0, damage - temporary);
  const loss = { actor: actor.uuid, value, temporary };
  transaction.effect("hitPoints", loss);
  return loss;
}

export function takeBackDamage(transaction: Transaction, { actor, value, temporary }: Loss): void {
  transaction.effect("hitPoints", { actor, value: -value, temporary: -temporary });
}

/** By a plain update, since no system's own `applyDamage` could note the effect in the same write. */
export async function carryOutLoss(data: unknown, effectId: string): Promise<void> {
  const loss = v.parse(lossSchema, data);
  const actor = actorAt(loss.actor);
  const paths = actor && hitPointsOf(actor);
  if (!actor || !paths) return;
  const now = numberAt(actor, paths.value)!;
  const most = Math.max(now, (paths.max && numberAt(actor, paths.max)) || Infinity);
  const changes = { [paths.value]: clamp(now - loss.value, Math.min(now, paths.floor), most) };
  if (paths.temporary && loss.temporary) {
    changes[paths.temporary] = Math.max(0, (numberAt(actor, paths.temporary) ?? 0) - loss.temporary);
  }
  await updateOnce(actor, effectId, changes);
}
