import * as v from "valibot";
import { clamp } from "../../rules/numbers.js";
import { Refusal } from "../../rules/refusal.js";
import type { HitPoints } from "../../systems/game-system.js";
import { numberAt } from "../../systems/paths.js";
import { actorAt } from "../actors.js";
import type { Change } from "../changes/index.js";
import { hasReceived } from "../referee/effects.js";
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

/** Takes hit points and temporary ones, or with negative amounts gives them. */
export async function applyLoss(change: Change, loss: Loss): Promise<void> {
  const actor = actorAt(loss.actor);
  const paths = actor && hitPointsOf(actor);
  if (!actor || !paths) return;
  await change.hold(actor);
  const now = numberAt(actor, paths.value) ?? 0;
  const most = Math.max(now, (paths.max && numberAt(actor, paths.max)) || Infinity);
  await change.add(actor, {
    [paths.value]: clamp(now - loss.value, Math.min(now, paths.floor), most) - now,
    ...(paths.temporary && {
      [paths.temporary]: -Math.min(loss.temporary, numberAt(actor, paths.temporary) ?? 0),
    }),
  });
}

/** By a plain update, since what a system's own `applyDamage` did could be neither checked nor put back. */
export async function dealDamage(change: Change, actor: Actor.Implementation, damage: number): Promise<Loss> {
  const paths = hitPointsOf(actor);
  if (!paths) throw new Refusal("noHitPoints");
  await change.hold(actor);
  const temporary = clamp(paths.temporary ? (numberAt(actor, paths.temporary) ?? 0) : 0, 0, damage);
  const value = clamp((numberAt(actor, paths.value) ?? 0) - paths.floor, 0, damage - temporary);
  const loss = { actor: actor.uuid, value, temporary };
  await applyLoss(change, loss);
  return loss;
}

export const takeBackDamage = (change: Change, { actor, value, temporary }: Loss): Promise<void> =>
  applyLoss(change, { actor, value: -value, temporary: -temporary });

/** For damage that a record of the first format left pending. */
export async function carryOutLoss(change: Change, data: unknown, effectId: string): Promise<void> {
  const loss = v.parse(lossSchema, data);
  const actor = actorAt(loss.actor);
  if (actor && !hasReceived(actor, effectId)) await applyLoss(change, loss);
}
