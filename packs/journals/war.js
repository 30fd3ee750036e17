/**
 * The page holds only a flag. The module raises the armies when it is opened, with that world's party among them.
 * @type {(name: string) => import("../../tools/build/packs.js").PackDocument}
 */
export const fordEntry = (name) => ({
  _id: "rkFordBattle0000",
  name,
  pages: [
    {
      _id: "rkFordBattlePage",
      name,
      type: "referee-kit.battle",
      system: { rows: {}, state: "" },
      flags: { "referee-kit": { ready: "ford" } },
    },
  ],
});

/** @type {import("../../tools/build/packs.js").PackSource} */
export default (t) => [fordEntry(t("War.ready.ford.name"))];
