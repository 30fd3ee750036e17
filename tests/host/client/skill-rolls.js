// The game systems' own skill rolls, without their dialogs and messages. Evidence: dnd5e 5.3.3, `Actor5e#rollSkill`
// in module/documents/actor/actor.mjs; pf2e-types 7.10.4, `Statistic#roll` in module/system/statistic/statistic.d.ts.
import { total } from "../systems/support.js";
import { Roll } from "./dice/roll.js";
import { onlyOptions } from "./strict.js";

/** `keep` is `Math.max` or `Math.min`, for the better or worse of two dice. */
async function d20Test(bonus, keep) {
  const { dice } = await new Roll(keep ? "2d20" : "1d20").evaluate();
  const faces = dice.flatMap(({ results }) => results.map(({ result }) => result));
  const kept = (keep ?? Math.max)(...faces);
  const results = faces.map((result, i) => ({ result, discarded: i !== faces.indexOf(kept) || undefined }));
  return { total: kept + bonus, dice: [{ total: kept, results }] };
}

function requireQuiet(isQuiet) {
  if (!isQuiet) throw new Error("The practice table does not model a system's roll dialog or roll message.");
}

/** As `Actor5e#calculateDamage`, without modifications and thresholds. */
function resisted(traits, { value, type, properties }) {
  const isPhysical = ["bludgeoning", "piercing", "slashing"].includes(type);
  const has = (key) =>
    new Set(traits[key]?.value).has(type) &&
    !(isPhysical && [...(traits[key].bypasses ?? [])].some((one) => properties.has(one)));
  return has("di") ? 0 : Math.trunc(value / (has("dr") ? 2 : 1)) * (has("dv") ? 2 : 1);
}

/** Gives a prepared actor what its game system's class has. */
export function addSkillRolls(systemId, actor) {
  if (systemId === "dnd5e") {
    actor.calculateDamage = (damages) => ({
      amount: total(damages, (one) => resisted(actor.system.traits, one)),
    });
    actor.rollSkill = async (config, dialog, message) => {
      onlyOptions("rollSkill", config, ["skill", "advantage", "disadvantage"]);
      requireQuiet(dialog?.configure === false && message?.create === false);
      const own = actor.system.skills?.[config.skill].roll?.mode;
      const [better, worse] = [config.advantage ?? own === 1, config.disadvantage ?? own === -1];
      const keep = better === worse ? undefined : better ? Math.max : Math.min;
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
