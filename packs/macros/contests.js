const API = 'game.modules.get("referee-kit").api';

/** @type {import("../../tools/build/packs.js").PackSource} */
export default (t) => {
  const contests = [
    ["javelin", "Javelin.name", "wing"],
    ["archery", "Archery.name", "target"],
    ["gunfight", "Gunfight.name", "explosion"],
    ["hammerToss", "Contests.preset.hammerToss", "anchor"],
    ["knifeBooth", "Contests.preset.knifeBooth", "target"],
    ["swordDraw", "Contests.preset.swordDraw", "sword"],
  ];
  /** @type {(id: string, name: string, icon: string, command: string) => import("../../tools/build/packs.js").PackDocument} */
  const macro = (id, name, icon, command) => ({
    _id: `rk${id}`.padEnd(16, "0"),
    name,
    type: "script",
    scope: "global",
    img: `icons/svg/${icon}.svg`,
    command,
  });
  return [
    macro("home", t("Contests.macro.home"), "book", `${API}.home.open();`),
    ...contests.map(([id = "", name = "", icon = ""]) =>
      macro(
        id,
        t("Contests.macro.contest").replace("{name}", t(name)),
        icon,
        `${API}.contests.setUp("${id}");`,
      ),
    ),
  ];
};
