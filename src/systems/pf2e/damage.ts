// Follows `ActorPF2e#applyDamage`, which needs a token, posts a message, and could not be put back.
import { sum } from "../../rules/numbers.js";
import { throughDefences } from "../defences.js";
import type { DamageRules } from "../game-system.js";
import { numberAt } from "../paths.js";
import { troop } from "./troop.js";
import { staminaPath } from "./values.js";

export const damage: DamageRules = {
  taken(actor, blow, setting) {
    const resisted =
      setting("automation.iwr") === false
        ? sum(blow.map(({ amount }) => amount))
        : throughDefences(troop.read(actor, setting), blow);
    return Math.max(0, resisted - (numberAt(actor, "hardness") ?? 0));
  },
  stamina: staminaPath,
  isDefeatedAtZero: ({ type }, setting) =>
    type === "npc" && ["npcsOnly", "both"].includes(String(setting("automation.actorsDeadAtZero"))),
};
