import { SYSTEMS } from "../../host/systems/index.js";
import { test } from "../support/table.js";
import { caseNamed, playActs, playFifthEdition, playPackPony } from "./acts.js";

for (const system of Object.keys(SYSTEMS)) {
  test.describe(system, () => {
    test.use({ system });
    test("a player's macro changes experience, goods, money and hit points, and undoes each @once", ({
      table,
    }) => playActs(table));
  });
}

test("dnd5e pays from a pouch, spends charges and resists damage @once", ({ table }) =>
  playFifthEdition(table));

test.describe(() => {
  test.use({ system: "ose" });
  test("a pony carries what a mule does, counted in coins @once", ({ table }) =>
    playPackPony(table, SYSTEMS.ose.withDefaults(caseNamed("ose-pack-pony"))));
});
