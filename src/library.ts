// The entry of `referee-kit/rules`: the rules core and the adapters, with their refusals in English.
import { wordRefusalsWith } from "./rules/refusal.js";
import { textAt } from "./systems/paths.js";

export * from "./rules/index.js";
export type { Character, Reading, Trait } from "./systems/character.js";
export { readCharacter } from "./systems/index.js";

const sentences = Object.values(import.meta.glob("../lang/en/*.json", { eager: true, import: "Refusal" }));

wordRefusalsWith((code, details) => {
  const sentence = sentences.map((file) => textAt(file, code)).find(Boolean) ?? code;
  return sentence.replace(/{(\w+)}/g, (_, name: string) => String(details[name]));
});
