// The party's stash: one actor, owned by every player, that holds what is set down.
import { writing } from "../../foundry/characters/inventory.js";
import { party } from "../../foundry/party.js";
import { setting } from "../../foundry/settings.js";
import { flagPath, updatePaths } from "../../foundry/storage/shelves.js";
import { t } from "../../foundry/words.js";
import { Refusal } from "../../rules/refusal.js";
import { valueAt } from "../../systems/paths.js";

const stashId = setting("stash");
const PATIENCE_MS = 10_000;

export const stash = (): Actor.Stored | undefined => game.actors.get(stashId.get());

/** Only a GM can. */
export async function createStash(): Promise<void> {
  if (stash()) return;
  const created = await Actor.implementation.create({
    name: t("Load.stash.name"),
    type: (writing().stashType ?? (party()[0] ?? game.actors.contents[0])?.type) as Actor.SubType,
    img: "icons/svg/chest.svg",
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER },
    prototypeToken: { actorLink: true },
  });
  if (!created) throw new Refusal("encumbrance.noStash");
  await stashId.set(created.id);
}

const handPath = (userId: string) => flagPath(`hands.${userId}`);

function until(isDone: () => boolean): Promise<void> {
  return new Promise((resolve, reject) => {
    const check = () => void (isDone() && end(resolve));
    const hooks = (["updateActor", "userConnected"] as const).map(
      (hook) => [hook, Hooks.on(hook, check)] as const,
    );
    const timer = window.setTimeout(
      () => end(() => reject(new Refusal("encumbrance.stashBusy"))),
      PATIENCE_MS,
    );
    function end(settle: () => void): void {
      for (const [hook, id] of hooks) Hooks.off(hook, id);
      window.clearTimeout(timer);
      settle();
    }
    check();
  });
}

/**
 * With no referee to queue them, two players writing the stash's coins at once would lose one's. So each raises a
 * hand on it, under a key of their own, and goes only when no other is up. The lower user id goes first.
 */
export async function takingTurns(work: () => Promise<void>): Promise<void> {
  const heap = stash();
  if (!heap?.isOwner) return work();
  const raise = (isUp: boolean) => updatePaths(heap, { [handPath(game.user.id)]: isUp });
  const others = () =>
    game.users.contents.filter(
      ({ id, active }) => active && id !== game.user.id && valueAt(heap, handPath(id)),
    );
  const isOutranked = () => others().some(({ id }) => id < game.user.id);
  try {
    for (await raise(true); others().length; await raise(true)) {
      await until(() => isOutranked() || !others().length);
      if (!others().length) break;
      await raise(false);
      await until(() => !isOutranked());
    }
    await work();
  } finally {
    await raise(false);
  }
}

/** For a hand that was up when this user's browser closed. */
export async function lowerHand(): Promise<void> {
  const heap = stash();
  if (heap?.isOwner)
    await updatePaths(heap, valueAt(heap, handPath(game.user.id)) ? { [handPath(game.user.id)]: false } : {});
}
