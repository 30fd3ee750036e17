// The defaults in a game system's `template.json`. The server has no data models, so it fills them in even where a
// client's model would not: OSE's monster sheet reads `details.treasure`, which only its template gives.
import { deepClone, mergeObject } from "./utils/index.js";

export function defaultsOf({ templates = {}, ...byType } = {}, type) {
  const { templates: used = [], ...own } = byType[type] ?? {};
  return [...used.map((name) => templates[name] ?? {}), own].reduce(
    (all, one) => mergeObject(all, deepClone(one)),
    {},
  );
}

export function withTemplate(template, documentName, source) {
  if (!template?.[documentName]) return source;
  return {
    ...source,
    system: mergeObject(defaultsOf(template[documentName], source.type), source.system ?? {}),
    ...(source.items && { items: source.items.map((item) => withTemplate(template, "Item", item)) }),
  };
}
