// The practice table's own dice and strictness, on which the other tests lean.
import { expect, MIRA, test } from "../support/table.js";

const ROLLS = [
  ["2d6 + 3", [2, 5], 10],
  ["1d20 + -2", [7], 5],
  ["-1d4 + 10", [3], 7],
  ["4d6kh3", [1, 6, 4, 4], 14],
  ["2d20kl", [15, 4], 4],
  ["4d6dl", [3, 2, 5, 6], 14],
  ["1d6x", [6, 6, 2], 14],
  ["1d20r1", [1, 1], 1],
  ["2d6min3", [1, 5], 8],
  ["3d6cs>=5", [5, 2, 6], 2],
  ["(1d2)d8[fire] * 2", [2, 3, 4], 14],
  ["floor(7 / 2) + max(1d4, 2)", [1], 5],
  ["{1d6, 1d8}kh", [5, 3], 5],
];

test("dice add up as Foundry documents them @once", async ({ table }) => {
  const gm = await table.join("gm");
  for (const [formula, faces, total] of ROLLS) {
    await gm.loadDice(...faces);
    const totals = await gm.macro(async (_, formula) => {
      const roll = await new Roll(formula).evaluate();
      return [roll.total, Roll.fromJSON(JSON.stringify(roll)).total, window.practice.diceBox.loaded.length];
    }, formula);
    expect(totals, formula).toEqual([total, total, 0]);
  }
  const unreadable = ["1d", "2 +", "(1d6", "sword", "1d6 2", "nothing(2)"];
  expect(await gm.macro((_, all) => all.filter((one) => Roll.validate(one)), unreadable)).toEqual([]);
});

test("what is inert or missing for a game system throws for the kit @once", async ({ table }) => {
  const gm = await table.join("gm");
  for (const reach of [
    () => window.PIXI,
    () => foundry.canvas,
    () => CONFIG.Canvas.layers,
    () => game.playlists,
    () => game.user.viewedScene,
    () => canvas.scene.tokens.contents[0].delta,
  ])
    await expect(gm.macro(reach)).rejects.toThrow("The practice table does not model");
  const update = (changes) =>
    gm.macro((_, [name, changes]) => game.actors.getName(name).update(changes), [MIRA, changes]);
  await expect(update({ nickname: "Mi" })).rejects.toThrow('has no field "nickname"');
  await expect(update({ "flags.-=old": null })).rejects.toThrow("deprecated");
});
