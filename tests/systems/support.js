import { readFileSync } from "node:fs";
import { requireDice } from "../../src/rules/war/troop.js";
import { readCharacter } from "../../src/systems/index.js";
import { readTroop } from "../../src/systems/read-troop.js";
import { sampleCast } from "../host/sample/cast.js";
import { SYSTEMS, liveActor } from "../host/systems/index.js";
import { sharedFile } from "../support/shared-data.js";

export const realActor = (systemId, name) =>
  JSON.parse(readFileSync(sharedFile("actors", systemId, `${name}.json`), "utf8"));

export const sample = (systemId, name) => sampleCast(systemId).find((actor) => actor.name.includes(name));

/** A live actor's traits as bare amounts. */
export function amountsOf(systemId, actor, settings = {}) {
  const { traits } = readCharacter(
    systemId,
    actor,
    (key) => ({ ...SYSTEMS[systemId].settings, ...settings })[key],
  );
  return Object.fromEntries(Object.entries(traits).map(([trait, { amount }]) => [trait, amount]));
}

export const read = (systemId, source, settings) =>
  amountsOf(systemId, liveActor(systemId, source, settings), settings);

export function troopOf(systemId, source) {
  const troop = readTroop(systemId, liveActor(systemId, source), (key) => SYSTEMS[systemId].settings[key]);
  requireDice(troop);
  return troop;
}
