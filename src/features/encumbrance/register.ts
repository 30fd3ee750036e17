import { registerCard } from "../../foundry/cards/kinds.js";
import { isOn, type Feature } from "../../foundry/features.js";
import { attempt } from "../../foundry/notices.js";
import { actionSets } from "../../foundry/referee/actions.js";
import { effectKinds } from "../../foundry/changes/index.js";
import { homePanels, hudActions, selfChecks, settingsPanels } from "../../foundry/registries.js";
import { registerSetting } from "../../foundry/settings.js";
import { sheetButtons, type ActorSheetLike } from "../../foundry/sheet-buttons.js";
import { registerActorRecord, registerWorldRecord } from "../../foundry/storage/shelves.js";
import type * as SheetTab from "./sheet-tab.js";
import { maySee, watchLoads } from "./watch.js";

const id = "encumbrance";
const icon = "fa-weight-hanging";
const title = "Feature.encumbrance.name";
const launch = () => import("./launch.js");
const dealing = () => import("./dealing.js");

const mayHaveTab = (actor: Actor.Implementation): boolean => isOn(id) && maySee(actor);

function addTabs(): void {
  // Once loaded it is called at once, so that a sheet is never painted without its tab.
  let tabs: typeof SheetTab | undefined;
  const withTabs = (work: (loaded: typeof SheetTab) => void) =>
    void attempt(async () => work((tabs ??= await import("./sheet-tab.js"))));
  const add = (sheet: ActorSheetLike) =>
    void (mayHaveTab(sheet.document) && withTabs(({ addTab }) => addTab(sheet)));
  Hooks.on("renderActorSheet", add);
  Hooks.on("renderActorSheetV2", add);
  Hooks.once("tidy5e-sheet.ready", (tidy) =>
    tidy.registerCharacterTab(
      new tidy.models.HtmlTab({
        title: `REFKIT.${title}`,
        tabId: "refereeKitLoad",
        iconClass: `fa-solid ${icon}`,
        enabled: ({ actor }) => mayHaveTab(actor),
        onRender: ({ app, tabContentsElement }) =>
          withTabs(({ fillTab }) => fillTab(app, tabContentsElement)),
      }),
    ),
  );
}

export const encumbrance: Feature = {
  id,
  starts: "on",
  register() {
    const records = async () => (await import("./records.js")).RECORDS;
    registerSetting("stash");
    for (const name of ["loadOptions", "journey"] as const)
      registerWorldRecord(name, async () => (await records())[name]);
    for (const name of ["carrying", "transfers", "writtenSpeed"] as const)
      registerActorRecord(name, async () => (await records())[name]);
    registerCard("deal", async () => (await dealing()).dealFace);
    actionSets.add({ id, load: () => import("./moving.js") });
    actionSets.add({ id: "deal", load: dealing });
    actionSets.add({ id: "journey", load: () => import("./journey.js") });
    effectKinds.add({
      id: "journey",
      carryOut: async (change, data) => (await import("./journey.js")).passStoredTime(change, data),
    });
    const entry = { id, feature: id, icon };
    hudActions.add({
      ...entry,
      heading: title,
      actionsFor: async ({ token }) => (await launch()).loadHudActions(token.actor),
    });
    homePanels.add({
      ...entry,
      title,
      view: async () => (await import("./party-view.js")).partyView("pace-panel"),
    });
    settingsPanels.add({ ...entry, view: async () => (await import("./settings-view.js")).settingsView });
    sheetButtons.add({
      ...entry,
      label: title,
      isFor: maySee,
      run: async (actor) => (await launch()).openLoad(actor),
    });
    selfChecks.add({
      id: "tab",
      feature: id,
      run: async () => (await import("./check-tab.js")).checkTab(),
    });
    addTabs();
    watchLoads();
  },
  api: {
    open: async (actor: Actor.Implementation) => (await launch()).openLoad(actor),
    openParty: async () => (await launch()).openParty(),
    loadOf: async (actor: Actor.Implementation) => (await launch()).summaryOf(actor),
    move: async (from: Actor.Implementation, to: Actor.Implementation, goods: Record<string, number>) =>
      (await launch()).moveGoods(from, to, goods),
  },
};
