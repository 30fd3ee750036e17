// The diaries are looked at only when the clock reaches their next news, or after a change that may bring it forward.
import { Alarm } from "../../../foundry/alarm.js";
import { onSettingChange } from "../../../foundry/settings.js";
import { valueAt } from "../../../systems/paths.js";
import { hasDiary } from "../character/diary.js";
import { followClock } from "./clock.js";

const alarm = new Alarm(followClock);

onSettingChange(/^(downtime|mapping)$/, () => alarm.reset());
for (const hook of ["updateActor", "createItem", "updateItem", "deleteItem"] as const)
  Hooks.on(hook, (changed: object) => {
    const actor = changed instanceof foundry.documents.Item ? changed.parent : changed;
    if (hasDiary(actor) || valueAt(actor, "hasPlayerOwner")) alarm.reset();
  });

export function tick(isAfresh: boolean): Promise<void> {
  if (isAfresh) alarm.reset();
  return alarm.tick(game.time.worldTime);
}
