// The entry of `referee-kit/rules`. Outside Foundry there is no language to choose, so refusals are in English.
import { wordRefusalsWith } from "./rules/refusal.js";
import { textAt } from "./systems/paths.js";

export * from "./systems/with-rules.js";

const files = Object.values(
  import.meta.glob("../lang/en/*.refusals.json", { eager: true, import: "default" }),
);

wordRefusalsWith((code, details) => {
  const sentence = files.map((file) => textAt(file, `REFKIT.Refusal.${code}`)).find(Boolean) ?? code;
  return sentence.replace(/{(\w+)}/g, (_, name: string) => String(details[name]));
});
