// Real Handlebars with only core's helpers. Evidence: `client/applications/handlebars.d.mts`.
import { formHelpers } from "./applications/form-helpers.js";
import { session } from "./connection.js";
import { i18n } from "./i18n.js";

const { Handlebars } = window;
const operands = (args) => args.slice(0, -1);

Handlebars.registerHelper({
  localize(key, { hash }) {
    // A game system's template may leave a string's blanks for its script to fill.
    const isBare = session.realSystem && Object.keys(hash).length === 0;
    return isBare ? i18n.localize(String(key ?? "")) : i18n.format(String(key), hash);
  },
  checked: (value) => (value ? "checked" : ""),
  disabled: (value) => (value ? "disabled" : ""),
  // Its result is not escaped, so it must never be given a user's text.
  concat: (...args) => new Handlebars.SafeString(operands(args).join("")),
  ifThen: (test, ifTrue, ifFalse) => (test ? ifTrue : ifFalse),
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  gt: (a, b) => a > b,
  lte: (a, b) => a <= b,
  gte: (a, b) => a >= b,
  not: (a) => !a,
  and: (...args) => operands(args).every(Boolean),
  or: (...args) => operands(args).some(Boolean),
  object: ({ hash }) => hash,
  numberFormat: (value, { hash: { decimals = 0, sign = false } }) =>
    `${sign && value >= 0 ? "+" : ""}${Number.parseFloat(value).toFixed(decimals)}`,
  ...formHelpers,
});

// Helpers are global, and game systems add and replace them. An imitated system has the worst of those.
if (!session.realSystem)
  Handlebars.registerHelper({
    // It hides any field of that name. NecroticGnome/ose-foundry-core, `src/module/helpers-handlebars.ts`.
    path: (relative) => `/systems/ose/dist${relative}`,
    // Only `true` counts. crnormand/gurps issue 1603; fvtt-fria-ligan/forbidden-lands-foundry-vtt issue 509.
    or: (...args) => operands(args).includes(true),
  });

export async function getTemplate(path, id = path) {
  if (!Handlebars.partials[id]) {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`There is no template at ${path}`);
    Handlebars.registerPartial(id, Handlebars.compile(await response.text()));
  }
  return Handlebars.partials[id];
}

export const loadTemplates = (paths) =>
  Promise.all(
    Array.isArray(paths)
      ? paths.map((path) => getTemplate(path))
      : Object.entries(paths).map(([id, path]) => getTemplate(path, id)),
  );

export const renderTemplate = async (path, data) =>
  (await getTemplate(path))(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
