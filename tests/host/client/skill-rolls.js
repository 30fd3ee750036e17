// The game systems' own skill rolls, without their dialogs and messages. Evidence: dnd5e 5.3.3, `Actor5e#rollSkill`
// in module/documents/actor/actor.mjs; pf2e-types 7.10.4, `Statistic#roll` in module/system/statistic/statistic.d.ts.
import { Roll } from "./dice/roll.js";
import { onlyOptions } from "./strict.js";

/** `keep` is `Math.max` or `Math.min`, for the better or worse of two dice. */
async function d20Test(bonus, keep) {
  const { dice } = await new Roll(keep ? "2d20" : "1d20").evaluate();
  const faces = dice.flatMap(({ results }) => results.map(({ result }) => result));
  const total = (keep ?? Math.max)(...faces);
  const results = faces.map((result, i) => ({ result, discarded: i !== faces.indexOf(total) || undefined }));
  return { total: total + bonus, dice: [{ total, results }] };
}

function requireQuiet(isQuiet) {
  if (!isQuiet) throw new Error("The practice table does not model a system's roll dialog or roll message.");
}

/** Gives a prepared actor what its game system's class has. */
export function addSkillRolls(systemId, actor) {
  if (systemId === "dnd5e") {
    actor.rollSkill = async (config, dialog, message) => {
      onlyOptions("rollSkill", config, ["skill", "advantage", "disadvantage"]);
      requireQuiet(dialog?.configure === false && message?.create === false);
      const keep = config.advantage ? Math.max : config.disadvantage ? Math.min : undefined;
      return actor.system.skills ? [await d20Test(actor.system.skills[config.skill].total, keep)] : null;
    };
  }
  if (systemId !== "pf2e" || !actor.skills) return;
  for (const statistic of [...Object.values(actor.skills), actor.perception]) {
    statistic.roll = (options) => {
      onlyOptions("Statistic#roll", options, [
        "skipDialog",
        "createMessage",
        "rollTwice",
        "extraRollOptions",
      ]);
      requireQuiet(options.skipDialog && options.createMessage === false);
      return d20Test(statistic.mod, { "keep-higher": Math.max, "keep-lower": Math.min }[options.rollTwice]);
    };
  }
}
