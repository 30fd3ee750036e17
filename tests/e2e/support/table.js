import { test as base, expect } from "@playwright/test";
import { USERS } from "../../host/sample/world.js";
import { BUILT_MODULE, openTable } from "../../host/server/table.js";
import { Seat } from "./seat.js";
import { presetSetting } from "./world.js";

export { expect, USERS };
export * from "./other-modules.js";
export * from "./seat.js";
export * from "./world.js";

const isElsewhere = ({ hostname }) => hostname !== "127.0.0.1";

/** Each test has a practice table of its own, and fails on any error in any user's page. */
export const test = base.extend({
  generation: [14, { option: true }],
  system: ["dnd5e", { option: true }],
  /** The folder of the real system, to run in place of its imitation. */
  systemFolder: [undefined, { option: true }],
  /** Whether the world is as new, so that a GM is welcomed. */
  firstRun: [false, { option: true }],
  /** The folder of another module to load. */
  otherModule: [undefined, { option: true }],

  async table(
    {
      browser,
      generation,
      system,
      systemFolder,
      firstRun,
      otherModule,
      viewport,
      colorScheme,
      deviceScaleFactor,
    },
    use,
    testInfo,
  ) {
    const moduleFolders = [BUILT_MODULE, otherModule].filter(Boolean);
    const table = await openTable({
      dataFolder: testInfo.outputPath("data"),
      generation,
      system,
      systemFolder,
      moduleFolders,
    });
    if (!firstRun) presetSetting(table, "welcomed", "yes");
    const contexts = [];
    table.errors = [];

    /** Seats a user in a browser of their own or, with `beside`, in another tab of that seat's browser. */
    table.join = async (user, { beside, collapsed, ...options } = {}) => {
      if (!beside)
        contexts.push(await browser.newContext({ viewport, colorScheme, deviceScaleFactor, ...options }));
      const page = await (beside?.page.context() ?? contexts.at(-1)).newPage();
      // A system's stylesheet may import a font from the web.
      if (systemFolder) await page.route(isElsewhere, (route) => route.fulfill({ body: "" }));
      page.on("pageerror", (error) => table.errors.push(`${user}: ${error.stack || error.message}`));
      page.on(
        "console",
        (entry) =>
          entry.type() === "error" && table.errors.push(`${user}: ${entry.text()} ${entry.location().url}`),
      );
      const seat = new Seat(page, { collapsed });
      await page.goto(`${table.url}/game.html?user=${USERS[user]._id}`);
      return seat.ready();
    };
    table.joinAll = (...users) => Promise.all(users.map((user) => table.join(user)));

    await use(table);
    const errors = [...table.errors];
    await Promise.all(contexts.map((context) => context.close()));
    await table.close();
    expect(errors).toEqual([]);
  },
});
