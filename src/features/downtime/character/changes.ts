import { owns } from "../../../foundry/actors.js";
import { makeChange } from "../../../foundry/changes/index.js";
import { createItems } from "../../../foundry/characters/inventory.js";
import { give, pay } from "../../../foundry/characters/purse.js";
import { hasReceived, receipt, updateOnce } from "../../../foundry/referee/effects.js";
import { carryOutUses, spentSchema, type Spent } from "../../../foundry/rolls/uses.js";
import { updatePaths } from "../../../foundry/storage/shelves.js";
import { system } from "../../../foundry/system.js";
import { checked } from "../../../rules/checked.js";
import type { Change } from "../../../rules/downtime/diary.js";
import { spellAdoption } from "../../../systems/magic.js";
import { numberAt, valueAt } from "../../../systems/paths.js";
import { writingData } from "../grimoire/items.js";

/** Its id was chosen beforehand, so a second attempt finds it there. */
const create = (actor: Actor.Implementation, _id: string, data: object) =>
  createItems(actor, [{ ...data, _id }]);

/** A player writes their own diary, and a GM's browser may carry it out. So it can spend nothing of anybody else's. */
function ownPart(actor: Actor.Implementation, spent: Spent): Spent {
  const player = game.users.get(spent.d30 ?? "");
  return { ...spent, actor: actor.uuid, d30: player && owns(player, actor) ? player.id : null };
}

/** Puts one of a step's changes on the sheet. After a crash it may be there already, and is then left alone. */
export async function carryOut(actor: Actor.Implementation, change: Change): Promise<unknown> {
  if (change.kind === "uses")
    return makeChange([actor], (writes) =>
      carryOutUses(writes, { ...change, spent: ownPart(actor, checked(spentSchema, change.spent)) }),
    );
  if (change.kind === "coins")
    return makeChange([actor], async (writes) => {
      if ([actor, ...actor.items.contents].some((holder) => hasReceived(holder, change.id))) return;
      await (change.amount < 0 ? pay : give)(writes, actor, Math.abs(change.amount) / 100);
      await writes.update(actor, receipt(actor, change.id));
    });
  if (change.kind === "magicPoints") {
    const path = system().pointMagic?.points;
    return path && updateOnce(actor, change.id, { [path]: (numberAt(actor, path) ?? 0) + change.amount });
  }
  const item = actor.items.get(change.item);
  if (change.kind === "writing") {
    if (!change.after) return item?.delete();
    const data = writingData(change.after, item);
    return item ? updatePaths(item, data) : create(actor, change.item, data);
  }
  if (!change.gained) return item?.delete();
  const data = JSON.parse(change.data) as object;
  const adoption = valueAt(data, "type") === "spell" && spellAdoption(game.system.id, actor, data);
  return item ?? create(actor, change.item, { ...data, ...adoption });
}
