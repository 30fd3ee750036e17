import { isOn, type Feature } from "../../foundry/features.js";
import { attempt } from "../../foundry/notices.js";
import { pagesOf, rowIds, rowShelf, stateShelf } from "../../foundry/pages/shelves.js";
import { pageType, registerPage } from "../../foundry/pages/types.js";
import { actionSets } from "../../foundry/referee/actions.js";
import {
  homePanels,
  hudActions,
  logListeners,
  modifierSources,
  recordTypes,
} from "../../foundry/registries.js";
import { onSettingChange } from "../../foundry/settings.js";
import { registerActorRecord, registerWorldRecord } from "../../foundry/storage/shelves.js";
import { PAGE_ROWS, type PageKind } from "./book/kinds.js";
import { isStale, sky, skyRecord } from "./weather/sky.js";

const id = "campaign";
const entry = { id, feature: id };
const title = "Feature.campaign.name";
const lazily = () => import("./lazily.js");
const record = (kind: PageKind, name: string) => async () => (await lazily()).recordOf(kind, name);

function registerRecords(): void {
  for (const kind of Object.keys(PAGE_ROWS) as PageKind[]) {
    registerPage(kind, async () => (await lazily()).faceOfKind(kind));
    for (const row of PAGE_ROWS[kind]) {
      const shelves = () =>
        pagesOf(kind).flatMap((page) =>
          rowIds(page).flatMap((key) => (key.startsWith(`${row}-`) ? rowShelf(page, key) : [])),
        );
      recordTypes.add({ id: `${id}-${row}`, load: record(kind, row), shelves });
    }
  }
  recordTypes.add({
    id: "claims",
    load: record("brief", "claims"),
    shelves: () => pagesOf("brief").map(stateShelf),
  });
  for (const name of [skyRecord.id, "weatherOptions", "forecast"])
    registerWorldRecord(name, record("region", name));
  registerActorRecord("tactics", record("encounters", "tactics"));
}

/** Has the referee bring today's weather up to date, if `isDue`. */
function follow(isDue: () => boolean): void {
  if (game.ready && game.user.isActiveGM && isOn(id))
    void attempt(async () => isDue() && (await lazily()).followTime());
}

export const campaign: Feature = {
  id,
  starts: "off",
  register() {
    registerRecords();
    actionSets.add({ id, load: () => import("./actions.js") });
    homePanels.add({ ...entry, title, icon: "fa-book", view: async () => (await lazily()).bookPanel() });
    hudActions.add({
      ...entry,
      heading: title,
      actionsFor: async (choice) => (await lazily()).hudActions(choice),
    });
    modifierSources.add({
      ...entry,
      modifiersOf: () => (isStale() ? [] : sky.get().modifiers),
      modifiersAt: async (time) => (await lazily()).modifiersAt(time),
    });
    logListeners.add({ ...entry, hear: async (event) => (await lazily()).hear(event) });

    // A setting may be this feature's own switch, thrown after time has moved.
    onSettingChange(/./, () => follow(isStale));
    Hooks.on("updateWorldTime", () => follow(isStale));
    for (const verb of ["create", "update", "delete"] as const)
      Hooks.on(`${verb}JournalEntryPage`, (page: { type: string }) =>
        follow(() => page.type === pageType("region")),
      );
    Hooks.on("updateJournalEntryPage", ({ type }: { type: string }) => {
      if (game.user.isActiveGM && [pageType("night"), pageType("contact")].includes(type))
        void attempt(async () => (await lazily()).mendRecaps());
    });
    Hooks.on("deleteJournalEntry", () => follow(() => sky.get().region !== null));
    Hooks.on("combatTurnChange", ({ combatant }) => {
      if (game.user.isGM && isOn(id)) void attempt(async () => (await lazily()).showTactics(combatant));
    });
  },
  api: {
    weather: async (daysAhead = 0) => (await lazily()).weatherFor(daysAhead),
    log: async (text: string, gmOnly = false) => (await lazily()).logLine(text, gmOnly),
  },
};
