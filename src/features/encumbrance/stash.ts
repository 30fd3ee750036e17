// The party's stash: one actor, owned by every player, that holds what is set down.
import { writing } from "../../foundry/characters/inventory.js";
import { party } from "../../foundry/party.js";
import { setting } from "../../foundry/settings.js";
import { t } from "../../foundry/words.js";
import { Refusal } from "../../rules/refusal.js";

const stashId = setting("stash");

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
