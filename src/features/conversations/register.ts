import { registerCard } from "../../foundry/cards/kinds.js";
import type { Feature } from "../../foundry/features.js";
import { attempt } from "../../foundry/notices.js";
import { pagesOf, rowIds, rowShelf, stateShelf } from "../../foundry/pages/shelves.js";
import { registerPage } from "../../foundry/pages/types.js";
import { actionSets } from "../../foundry/referee/actions.js";
import { effectKinds } from "../../foundry/changes/index.js";
import { homePanels, hudActions, recordTypes, settingsPanels } from "../../foundry/registries.js";
import { registerWorldRecord } from "../../foundry/storage/shelves.js";
import { ABOUT, MATRIX } from "./names.js";

const id = "conversations";
const title = "Feature.conversations.name";
const launch = () => import("./launch.js");
const opening = () => import("./opening.js");
const store = () => import("./store.js");

function registerRecords(): void {
  const rows = (isAbout: boolean) => () =>
    pagesOf(MATRIX).flatMap((page) =>
      rowIds(page).flatMap((row) => ((row === ABOUT) === isAbout ? [rowShelf(page, row)] : [])),
    );
  recordTypes.add({ id: "topic", load: async () => (await store()).topicRecord, shelves: rows(false) });
  recordTypes.add({ id: "speaker", load: async () => (await store()).speakerRecord, shelves: rows(true) });
  recordTypes.add({
    id: "conversation",
    load: async () => (await store()).playRecord,
    shelves: () => pagesOf(MATRIX).map(stateShelf),
  });
  registerWorldRecord("openingHooks", async () => (await import("./hooks.js")).hooksRecord);
}

export const conversations: Feature = {
  id,
  starts: "on",
  register() {
    registerRecords();
    registerPage(MATRIX, async () => (await import("./page.js")).matrixFace);
    registerCard("conversationTest", async () => (await import("./test-face.js")).testFace);
    actionSets.add({ id, load: () => import("./actions.js") });
    effectKinds.add({
      id: "conversationTest",
      carryOut: async (change, data) => (await import("./actions.js")).carryOutVerdict(change, data),
    });
    hudActions.add({
      id,
      feature: id,
      heading: title,
      actionsFor: async (choice) => (await launch()).hudActionsFor(choice),
    });
    homePanels.add({
      id,
      feature: id,
      title,
      icon: "fa-comments",
      view: async () => (await launch()).panel(),
    });
    settingsPanels.add({ id, feature: id, view: async () => (await import("./hooks.js")).hooksView });
  },
  api: {
    play: (uuid: string) => attempt(async () => (await launch()).playByUuid(uuid)),
    create: async (text: string, name?: string) => (await launch()).createFromText(text, name),
    openingRoll: (uuid: string) => attempt(async () => (await opening()).openingRollByUuid(uuid)),
  },
};
