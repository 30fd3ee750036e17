// Evidence: `client/helpers/localization.d.mts`. Foundry shows a missing key, and "undefined" for a missing value.
import { expandObject, getProperty, mergeObject } from "../shared/utils/index.js";
import { session } from "./connection.js";
import { byKit, open, strict } from "./strict.js";

const translations = open({});
/** The first parts of the modules' keys. A key under one of them must have a string. */
const roots = new Set();

async function english(folder, { languages }) {
  const files = languages.filter(({ lang }) => lang === "en");
  return Promise.all(
    files.map(async ({ path }) => expandObject(await (await fetch(`${folder}/${path}`)).json())),
  );
}

export async function loadStrings({ realSystem, manifests } = session) {
  const [ofSystem, ...ofModules] = await Promise.all([
    realSystem ? english(`systems/${realSystem.id}`, realSystem) : [],
    ...manifests.map((manifest) => english(`modules/${manifest.id}`, manifest)),
  ]);
  for (const file of [...ofSystem, ...ofModules.flat()]) mergeObject(translations, file);
  for (const root of ofModules.flat().flatMap(Object.keys)) roots.add(root);
}

export const i18n = strict("game.i18n", {
  lang: "en",
  translations,
  _fallback: open({}),
  has: (key) => typeof getProperty(translations, String(key)) === "string",
  localize(key, data) {
    if (data && session.generation >= 14 && !byKit()) return i18n.format(key, data);
    if (i18n.has(key)) return getProperty(translations, key);
    if (roots.size === 0 && byKit())
      throw new Error(`"${key}" was asked for before translations were ready.`);
    const [root, ...rest] = String(key).split(".");
    // A system shares this root with the modules.
    const isShared = root === "TYPES" && session.realSystem;
    if (rest.length && roots.has(root) && !isShared) throw new Error(`Missing translation: ${key}`);
    return key;
  },
  format: (key, data = {}) =>
    i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => {
      if (data[name] === undefined && roots.has(key.split(".")[0]))
        throw new Error(`The string ${key} was given no {${name}}.`);
      return data[name];
    }),
  getListFormatter: ({ style = "long", type = "conjunction" } = {}) =>
    new Intl.ListFormat("en", { style, type }),
  sortObjects: (objects, key) =>
    objects.sort((a, b) => getProperty(a, key).localeCompare(getProperty(b, key))),
});

export class Localization {
  /** Gives each field of a model the label and hint that are under `<prefix>.FIELDS`. */
  static localizeDataModel(Model, { prefixes = Model.LOCALIZATION_PREFIXES, prefixPath } = {}) {
    this.localizeSchema(Model.schema, prefixes, { prefixPath });
  }

  static localizeSchema(schema, prefixes = [], { prefixPath = "" } = {}) {
    const rules = {};
    for (const prefix of prefixes)
      mergeObject(rules, structuredClone(getProperty(translations, `${prefix}.FIELDS`)));
    const label = (field, rule) => {
      for (const key of ["label", "hint", "placeholder"])
        if (typeof rule?.[key] === "string") field[key] = i18n.localize(rule[key]);
      for (const [name, inner] of Object.entries(field.fields ?? {})) label(inner, rule?.[name]);
      if (field.element) label(field.element, rule?.element);
    };
    const own = prefixPath ? getProperty(rules, prefixPath.replace(/\.$/, "")) : rules;
    for (const [name, field] of schema.entries()) label(field, own?.[name]);
  }
}
