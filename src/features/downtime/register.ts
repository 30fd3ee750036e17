import { registerCard } from "../../foundry/cards/kinds.js";
import { effectKinds } from "../../foundry/changes/index.js";
import { isOn, type Feature } from "../../foundry/features.js";
import { attempt } from "../../foundry/notices.js";
import { pagesOf, rowIds, rowShelf } from "../../foundry/pages/shelves.js";
import { registerPage } from "../../foundry/pages/types.js";
import { actionSets } from "../../foundry/referee/actions.js";
import { conversationNotes, homePanels, hudActions, recordTypes } from "../../foundry/registries.js";
import { onSettingChange } from "../../foundry/settings.js";
import { sheetButtons } from "../../foundry/sheet-buttons.js";
import { flagShelf, registerActorRecord, registerWorldRecord } from "../../foundry/storage/shelves.js";

const id = "downtime";
const entry = { id, feature: id };
const title = "Feature.downtime.name";
const icon = "fa-hourglass-half";

/** Actor types that are not people. */
const THINGS = /loot|container|vehicle|ship|group|party|encounter|hazard|trap|haunt|object|army|organi/;

const parts = () => import("./parts.js");
const open = async (actor?: Actor.Implementation, tab?: string) => (await parts()).openDowntime(actor, tab);

function watchClock(): void {
  const follow = (isAfresh: boolean) =>
    void (game.user.isActiveGM && isOn(id) && attempt(async () => (await parts()).tick(isAfresh)));
  Hooks.on("updateWorldTime", () => follow(false));
  // A character's level is noted on joining the party, before it can rise.
  Hooks.on("updateUser", (_user, changes) => void ("character" in changes && follow(true)));
  onSettingChange(/^(feature-downtime|party)$/, () => follow(true));
}

export const downtime: Feature = {
  id,
  starts: "off",
  register() {
    registerWorldRecord(id, async () => (await parts()).worldRecordType);
    registerActorRecord("diary", async () => (await parts()).diaryRecord);
    recordTypes.add({
      id: "writing",
      load: async () => (await parts()).writingRecord,
      shelves: () =>
        [game, ...game.actors.contents].flatMap(({ items }) =>
          items.contents.map((item) => flagShelf(item, "writing")),
        ),
    });
    recordTypes.add({
      id: "settlementRow",
      load: async () => (await parts()).settlementRow,
      shelves: () => pagesOf("settlement").flatMap((page) => rowIds(page).map((row) => rowShelf(page, row))),
    });
    registerPage("settlement", async () => (await parts()).settlementFace);
    for (const kind of ["downtimeReport", "levy", "casting"] as const)
      registerCard(kind, async () => (await parts()).faces[kind]);
    effectKinds.add({
      id: "diary",
      carryOut: async (change, data) => (await parts()).carryOutLeftOver(change, data),
    });
    actionSets.add({ id, load: parts });
    homePanels.add({ ...entry, title, icon, view: async () => (await parts()).downtimePanel });
    hudActions.add({
      ...entry,
      heading: title,
      actionsFor: async (choice) => (await parts()).hudActionsFor(choice),
    });
    sheetButtons.add({
      ...entry,
      label: title,
      icon,
      isFor: ({ isOwner, type, uuid }) => isOwner && !uuid.startsWith("Compendium") && !THINGS.test(type),
      run: open,
    });
    conversationNotes.add({ ...entry, notesOn: async (npc) => (await parts()).languageNotes(npc) });
    watchClock();
  },
  api: {
    open: (...where: Parameters<typeof open>) => attempt(() => open(...where)),
    passDays: async (days = 7) => (await parts()).passDays(days),
    diaryOf: async (actor?: Actor.Implementation) => (await parts()).diaryOf(actor),
  },
};
