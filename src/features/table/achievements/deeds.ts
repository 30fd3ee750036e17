// The GM's side of achievements: jotting a deed, making an offer of it, and sending the offers.
import { gmIds, playersOf } from "../../../foundry/actors.js";
import { cardMessage } from "../../../foundry/cards/messages.js";
import { postCard } from "../../../foundry/cards/store.js";
import { makeChange } from "../../../foundry/changes/index.js";
import { newId, template } from "../../../foundry/module.js";
import { currentNight } from "../../../foundry/nights.js";
import { notify } from "../../../foundry/notices.js";
import { party } from "../../../foundry/party.js";
import { actorRecord, flagShelf } from "../../../foundry/storage/shelves.js";
import { optionsOf } from "../../../foundry/views/options.js";
import { closeWindow, replaceWindow } from "../../../foundry/views/window.js";
import { counting, t } from "../../../foundry/words.js";
import { checked } from "../../../rules/checked.js";
import { Refusal } from "../../../rules/refusal.js";
import {
  achievementSchema,
  NO_HONOURS,
  offered,
  withdrawn,
  type Achievement,
} from "../../../rules/table/achievements.js";
import { INSPIRATIONS } from "../../../rules/table/ready.js";
import { perkFields, perkOf, readPerk, requireWords } from "../modifiers/perks.js";
import { deedBook, honours, honoursOf, type Deed } from "../records.js";
import { offerCard } from "./offer.js";

const save = (id: string, deed: Deed) =>
  deedBook.change((book) => ({ ...book, rows: { ...book.rows, [id]: deed } }));

/** For the world's actor, even when an unlinked token did it. */
export function jotDeed(actor: Actor.Implementation | undefined, typed: string): Promise<unknown> {
  const deed = checked(achievementSchema.entries.deed, requireWords(typed, t("Table.achievements.deed")));
  return save(newId(), { actor: actor ? `Actor.${actor.id}` : null, deed, night: currentNight() });
}

export function openJotter({ name }: { name: string }, actor: Actor.Implementation): Promise<void> {
  const key = "jot";
  return replaceWindow(
    {
      key,
      templates: [template("table/jot")],
      context: () => ({ name }),
      actions: {
        async jot({ field }) {
          await jotDeed(actor, field("deed"));
          await closeWindow(key);
          notify("info", t("Table.achievements.jotted", { name }));
        },
      },
    },
    { title: t("Table.achievements.jot"), icon: "fa-feather", width: 400 },
  );
}

export const inspiration = (name: string) => ({
  title: t(`Table.inspiration.${name}.name`),
  deed: t(`Table.inspiration.${name}.deed`),
  perk: perkOf(INSPIRATIONS[name]!, `Table.inspiration.${name}`),
});

/** Edits the row with this id, or else starts one from `given`. */
export function openOfferEditor(id: string, given: Partial<Deed> = {}): Promise<void> {
  const key = "offer-editor";
  const row: Deed = { actor: null, deed: "", night: currentNight(), ...given, ...deedBook.get().rows[id] };
  const whom = [...new Set(["", ...party().map(({ uuid }) => uuid), row.actor ?? ""])];
  const nameOf = (uuid: string) =>
    game.actors.find((actor) => actor.uuid === uuid)?.name ?? t("Table.achievements.gone");
  return replaceWindow(
    {
      key,
      templates: [template("table/offer-editor"), template("table/perk")],
      context: () => ({
        whom: optionsOf(whom, row.actor ?? "", (uuid) =>
          uuid ? nameOf(uuid) : t("Table.achievements.openToAll"),
        ),
        title: row.offer?.title,
        deed: row.deed,
        perk: perkFields(row.offer?.perk),
      }),
      actions: {
        async save({ field }) {
          const offer = {
            title: requireWords(field("title"), t("Table.achievements.name")),
            perk: readPerk(field),
          };
          await save(id, { ...row, actor: field("whom") || null, deed: field("deed").trim(), offer });
          await closeWindow(key);
        },
      },
    },
    { title: t("Table.achievements.editor"), icon: "fa-medal", width: 520 },
  );
}

/** Their own, then those open to all. */
function offersFor({ uuid }: Actor.Implementation): Achievement[] {
  const rows = Object.entries(deedBook.get().rows);
  return [uuid, null].flatMap((whom) =>
    rows.flatMap(([id, { actor, deed, offer }]) => (actor === whom && offer ? [{ id, deed, ...offer }] : [])),
  );
}

const cardIdOf = (stage: number, { id }: Actor.Implementation) => `offer-${stage}-${id}`;

export const sendOffers = (stage: number): Promise<void> =>
  makeChange(party(), async (change) => {
    const choosers = party().filter(
      (actor) => offered(honoursOf(actor), stage, offersFor(actor)).owed.length,
    );
    if (choosers.length === 0) throw new Refusal("table.nothingToSend");
    for (const actor of party())
      await actorRecord(honours, actor, NO_HONOURS).change(
        (before) => offered(before, stage, offersFor(actor)),
        change,
      );
    await deedBook.change((book) => ({ ...book, stage: Math.max(book.stage, stage) }), change);
    for (const actor of choosers) {
      const audience = [...gmIds(), ...playersOf(actor).map(({ id }) => id)];
      // With no more offers than choices, an earlier stage's card is still the one to use.
      const latest = honoursOf(actor).owed.at(-1)!;
      await postCard(
        offerCard,
        cardIdOf(latest, actor),
        { actor: actor.uuid, stage: latest },
        audience,
        change,
      );
    }
    change.afterwards(() => notify("info", counting("Table.achievements.sent", choosers.length)));
  });

/** Takes back the end of a stage. The GM's own lists stay as they are. */
export function reopenStage(stage: number): Promise<void> {
  const choosers = game.actors.contents.filter((actor) => flagShelf(actor, honours.id).read());
  return makeChange(choosers, async (change) => {
    for (const actor of choosers)
      await actorRecord(honours, actor, NO_HONOURS).change((before) => withdrawn(before, stage), change);
    await change.delete(choosers.flatMap((actor) => cardMessage(cardIdOf(stage, actor)) ?? []));
    await deedBook.change((book) => ({ ...book, stage: Math.min(book.stage, stage - 1) }), change);
  });
}
