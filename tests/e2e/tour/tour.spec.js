// Every card, page and window, as GM and as player, with long strings, in light and dark, by keyboard.
// `TOUR=war` makes only those stops. `TOUR_PICTURES=<folder>` saves pictures of them.
import { expect, test } from "../support/table.js";
import { STOPS } from "./stops/index.js";
import { allTemplates, EXEMPT } from "./templates.js";
import { Tour } from "./tour.js";

const only = process.env.TOUR?.split(",");

test.use({ system: "ose" });

test("every template is drawn, fits, passes axe and works by keyboard @once", async ({ table }) => {
  test.slow();
  const tour = await Tour.begin(table);
  for (const [name, visit] of Object.entries(STOPS))
    if (only?.includes(name) ?? true) await test.step(name, () => visit(tour));

  expect.soft(tour.both.flatMap(({ faults }) => faults)).toEqual([]);
  const unseen = allTemplates().filter((name) => !tour.both.some(({ templates }) => templates.has(name)));
  if (!only) expect(unseen.sort(), "the templates that no stop drew").toEqual(Object.keys(EXEMPT).sort());
});
