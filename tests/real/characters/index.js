// Characters of our own, each with the system's settings to prepare it under. After a change, record them again.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { dnd5e } from "./dnd5e.js";
import { ageSystem, ose, swordsWizardry, worldbuilding } from "./others.js";

const CASES = join(import.meta.dirname, "../../fixtures/cases");
const casesOf = (prefix) =>
  readdirSync(CASES)
    .filter((file) => file.startsWith(prefix) && file.endsWith(".json"))
    .map((file) => ({ source: JSON.parse(readFileSync(join(CASES, file), "utf8")) }));

export const CHARACTERS = {
  dnd5e: [...dnd5e, ...casesOf("5e-")],
  ose: [...ose, ...casesOf("ose-")],
  "swords-wizardry": [...swordsWizardry, ...casesOf("sw-")],
  "age-system": ageSystem,
  worldbuilding,
};

export const recordingOf = (systemId) => join(import.meta.dirname, `../recordings/${systemId}.json`);
