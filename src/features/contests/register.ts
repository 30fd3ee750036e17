import { registerCard } from "../../foundry/cards/kinds.js";
import type { Feature } from "../../foundry/features.js";
import { attempt } from "../../foundry/notices.js";
import { actionSets } from "../../foundry/referee/actions.js";
import { homePanels, hudActions, settingsPanels } from "../../foundry/registries.js";
import { registerSetting } from "../../foundry/settings.js";
import { registerWorldRecord } from "../../foundry/storage/shelves.js";
import { registerGame } from "./added-games.js";
import type { startContest } from "./launch.js";

const id = "contests";
const launch = () => import("./launch.js");

export const contests: Feature = {
  id,
  starts: "on",
  register() {
    registerSetting("contestHints");
    registerWorldRecord("savedContests", async () => (await import("./presets.js")).savedContestsRecord);
    registerCard("contest", async () => (await import("./card.js")).contestFace);
    actionSets.add({ id, load: () => import("./actions.js") });
    const title = "Feature.contests.name";
    hudActions.add({
      id,
      feature: id,
      heading: title,
      actionsFor: async (choice) => (await launch()).contestHudActions(choice),
    });
    homePanels.add({
      id,
      feature: id,
      title,
      icon: "fa-trophy",
      view: async () => (await launch()).contestsPanel,
    });
    settingsPanels.add({ id, feature: id, view: async () => (await import("./hints.js")).hintsView });
  },
  api: {
    setUp: (contest = "javelin") => attempt(async () => (await launch()).setUp(contest)),
    start: async (options: Parameters<typeof startContest>[0]) => (await launch()).startContest(options),
    registerGame,
  },
};
