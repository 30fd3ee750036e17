import { beginGrimoire, offerOf, openDowntime, setClock, start } from "../../e2e/downtime/downtime.js";
import { expect, presetSetting, press, SEFA } from "../support.js";
import { test } from "./play.js";

test("a magic-user pays for a scroll, and finds it among her items a day later", async ({ table, facts }) => {
  test.skip(!facts.gold, "The kit finds no gold pieces on this system's sample people.");
  presetSetting(table, "feature-downtime", "on");
  const [gm, cy] = await table.joinAll("gm", "cy");
  const gold = (pieces) =>
    gm.macro(
      async (_, [name, { item, path }, pieces]) => {
        const actor = game.actors.getName(name);
        const holder = item ? actor.items.getName(item) : actor;
        if (pieces) await holder.update({ [path]: pieces });
        return foundry.utils.getProperty(holder, path);
      },
      [SEFA, facts.gold, pieces],
    );
  await gold(600);

  const window = await openDowntime(cy, SEFA, "Grimoire");
  await beginGrimoire(cy, window, "Sleep", 1);
  await press(window.getByRole("listitem").filter({ hasText: "Sleep" }), "Scribe a scroll");
  await expect(offerOf(cy)).toContainText("500 gp");
  await start(cy);
  await expect.poll(() => gold()).toBe(100);
  await setClock(gm, 1);
  const items = () => cy.macro(() => game.user.character.items.map(({ name }) => name));
  await expect.poll(items).toContain("Scroll of Sleep");
});
