// Evidence: `client/helpers/localization.d.mts`. Foundry shows a missing key, and "undefined" for a missing value.
import { strict } from "./strict.js";

const strings = new Map();
const roots = new Set();

function learn(node, path) {
  if (typeof node === "string") return strings.set(path.join("."), node);
  for (const [key, child] of Object.entries(node)) learn(child, [...path, key]);
}

export async function loadStrings(manifests) {
  for (const { id, languages } of manifests) {
    for (const { path } of languages.filter(({ lang }) => lang === "en")) {
      const file = await (await fetch(`modules/${id}/${path}`)).json();
      for (const root of Object.keys(file)) roots.add(root);
      learn(file, []);
    }
  }
}

export const i18n = strict("game.i18n", {
  lang: "en",
  has: (key) => strings.has(key),
  localize(key) {
    if (roots.size === 0) throw new Error(`"${key}" was asked for before translations were ready.`);
    if (!strings.has(key) && key.includes(".") && roots.has(key.split(".")[0]))
      throw new Error(`Missing translation: ${key}`);
    return strings.get(key) ?? key;
  },
  format: (key, data = {}) =>
    i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => {
      if (data[name] === undefined) throw new Error(`The string ${key} was given no {${name}}.`);
      return data[name];
    }),
});
