import { BRAM, expect, storedActor, test, updateActor } from "../support/table.js";
import { presetOptions } from "./load.js";

test("a speed written under dnd5e 5 is put back after version 6 has moved it @once", async ({ table }) => {
  const copy = { of: "bx", bands: [{ limit: null, effect: "is", amount: 120 }], pack: 8, coins: 10 };
  presetOptions(table, { ruleset: "copy", copy });
  const movement = () => storedActor(table, BRAM).system.attributes.movement;
  const gm = await table.join("gm");
  const settings = await gm.home("Settings");
  await settings.getByLabel("Write the kit's speed").check();
  await expect.poll(() => movement().walk).toBe(40);

  await updateActor(gm, BRAM, { "system.attributes.movement": { walk: null, speeds: { walk: "40" } } });
  await settings.getByRole("checkbox", { name: /^Encumbrance/ }).uncheck();
  await expect.poll(movement).toMatchObject({ walk: null, speeds: { walk: "30" } });
});
