// One character's window: their modifiers and trophies, and what these rules take them to be.
import { template } from "../../foundry/module.js";
import { optionsOf } from "../../foundry/views/options.js";
import { replaceWindow } from "../../foundry/views/window.js";
import { labelText, listed, t } from "../../foundry/words.js";
import { clamp } from "../../rules/numbers.js";
import { CALLINGS } from "../../rules/table/callings.js";
import { takeBack, trophyRows } from "./achievements/honours.js";
import { wholeNumberIn } from "./hand.js";
import { heldRows } from "./modifiers/held.js";
import { habitsOf } from "./records.js";
import { buildOf } from "./subject.js";

export function openCharacter(actor: Actor.Implementation): Promise<void> {
  const habits = habitsOf(actor);
  const set = (changes: Partial<ReturnType<typeof habits.get>>) =>
    habits.change((all) => ({ ...all, ...changes }));
  return replaceWindow(
    {
      key: "table-character",
      templates: [template("table/character"), template("table/trophies")],
      watch: { hooks: ["updateActor", "createActiveEffect"] },
      context() {
        const trophies = trophyRows(actor);
        const build = buildOf(actor);
        const { calling, level } = habits.get();
        const read = listed(
          (build.callings.length ? build.callings : ["other"]).map((one) => t(`Table.calling.${one}`)),
        );
        return {
          isGM: game.user.isGM,
          trophies,
          modifiers: heldRows(actor)
            .filter(({ id }) => trophies.every((trophy) => trophy.id !== id))
            .map((row) => ({ ...row, title: labelText(row.label) })),
          build,
          level: level ?? "",
          callings: optionsOf(["", ...CALLINGS], calling ?? "", (one) =>
            one
              ? t(`Table.calling.${one}`)
              : t(calling ? "Table.character.sheet" : "Table.character.sheetSays", { read }),
          ),
        };
      },
      actions: {
        takeBack: ({ data }) => takeBack(actor, data.id ?? ""),
        calling: ({ value }) => set({ calling: CALLINGS.find((one) => one === value) }),
        level: ({ value }) =>
          set({
            level: value.trim() ? clamp(wholeNumberIn(value, t("Table.character.level")), 0, 100) : undefined,
          }),
        demihuman: ({ value }) => set({ demihuman: value !== "" }),
        heavyArmour: ({ value }) => set({ heavyArmour: value !== "" }),
        reset: () =>
          set({ calling: undefined, level: undefined, demihuman: undefined, heavyArmour: undefined }),
      },
    },
    { title: actor.name, icon: "fa-medal", width: 400 },
  );
}
