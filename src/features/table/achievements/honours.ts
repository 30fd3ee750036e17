// A character's own offers and trophies. They are on the actor, so that a player can choose with no GM there.
import { publicName } from "../../../foundry/actors.js";
import { inert } from "../../../foundry/inert.js";
import { template } from "../../../foundry/module.js";
import { logEvent } from "../../../foundry/registries.js";
import { encode } from "../../../foundry/storage/record.js";
import { flagPath } from "../../../foundry/storage/shelves.js";
import { renderTemplate } from "../../../foundry/views/templates.js";
import { t } from "../../../foundry/words.js";
import { chosen, takenBack, type Honours } from "../../../rules/table/achievements.js";
import { heldRows } from "../modifiers/held.js";
import { perkText } from "../modifiers/perks.js";
import { giveModifier, takeModifier } from "../modifiers/store.js";
import { honours, honoursOf } from "../records.js";
import { requireOwner } from "../subject.js";

const storing = (data: Honours) => ({ [flagPath(honours.id)]: encode(honours, { data }) });

export async function choose(actor: Actor.Implementation, id: string): Promise<void> {
  requireOwner(game.user, actor);
  const after = chosen(honoursOf(actor), id);
  const { title, deed, perk } = after.trophies.at(-1)!;
  await giveModifier(actor, { id, label: { text: title }, ...perk }, storing(after));
  const text = t("Table.achievements.earned", { name: publicName(actor), title });
  await ChatMessage.implementation.create({
    content: inert(
      await renderTemplate(template("kit/summary"), { title: text, lines: [deed, perkText(perk)] }),
    ),
    speaker: { alias: t("Table.achievements.speaker") },
  });
  await logEvent({ feature: "table", kind: "achievement", text, gmOnly: false, about: [actor.uuid] });
}

export const takeBack = (actor: Actor.Implementation, id: string): Promise<void> =>
  takeModifier(actor, id, storing(takenBack(honoursOf(actor), id)));

export function trophyRows(actor: Actor.Implementation) {
  const held = heldRows(actor);
  return honoursOf(actor).trophies.map(({ id, title, deed, perk }) => ({
    id,
    title,
    deed,
    text: perkText(perk),
    notes: held.find((row) => row.id === id)?.notes,
  }));
}
