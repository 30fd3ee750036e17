// Finds each place that draws a template, with the context and the actions that it gives it.
import ts from "typescript";
import { at, calledName, nameOf, partsOf, placeOf } from "./source.js";
import { textsOf } from "./texts.js";

/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./source.js").Value} Value */
/** @typedef {{ types: ts.Type[], declared?: ts.Node[], texts?: string[], added?: Record<string, Shape> }} Shape */
/** @typedef {{ place: string, templates: string[], context: Shape, actions: Set<string> }} Drawing */

/** `cards/draw.ts` gives it to every card. */
const ADDED_ACTIONS = ["bringDown"];

/** @type {(source: Source, values: Value[]) => string[]} */
export const templatesIn = (source, values) =>
  values
    .flatMap((value) => textsOf(source, value))
    .flatMap(({ text }) => /templates\/([^*]+)\.hbs$/.exec(text)?.[1] ?? []);

/** @type {(type: ts.Type) => boolean} */
export const isVague = (type) =>
  (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.NonPrimitive)) !== 0;

/** @type {(source: Source, values: Value[]) => ts.Type[]} What objects are, even where they are declared as `object`. */
export function typesOf(source, values) {
  const typesAt = (/** @type {ts.Node} */ node) => partsOf(source.checker.getTypeAtLocation(node));
  const isEnough = (/** @type {ts.Node} */ node) =>
    (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) && !typesAt(node).some(isVague);
  return values.flatMap((value) => source.layers(value, isEnough)).flatMap(({ node }) => typesAt(node));
}

/**
 * A view with tabs has `[tab]: TABS[tab](…)`, or `TABS[tab].context(…)`, which is a field for each of them.
 * @type {(source: Source, values: Value[]) => Shape}
 */
function contextOf(source, values) {
  const computed = values
    .flatMap((value) => source.layers(value))
    .flatMap(({ node }) => (ts.isObjectLiteralExpression(node) ? [...node.properties] : []))
    .filter(ts.isPropertyAssignment)
    .filter(({ name }) => ts.isComputedPropertyName(name));
  const tabs = computed.flatMap(({ initializer }) =>
    source
      .origins(at(initializer.getFirstToken() ?? initializer))
      .flatMap(({ node }) => (ts.isObjectLiteralExpression(node) ? [...node.properties] : [])),
  );
  const added = tabs.map((tab) => {
    const makers = [at(tab), ...source.member(at(tab), "context")];
    return [
      nameOf(tab),
      {
        types: typesOf(
          source,
          makers.flatMap((maker) => source.results(maker)),
        ),
      },
    ];
  });
  return { types: typesOf(source, values), added: Object.fromEntries(added) };
}

/** @type {(source: Source, value: Value) => string[]} */
function namesIn(source, value) {
  return source.layers(value).flatMap(({ node, given }) => {
    if (ts.isObjectLiteralExpression(node)) return node.properties.flatMap((one) => nameOf(one) ?? []);
    if (ts.isCallExpression(node) && calledName(node) === "fromEntries") {
      // Actions that are wrapped, by a `map` over their entries, keep their names.
      const isMapping = (/** @type {ts.Node} */ one) => ts.isCallExpression(one) && calledName(one) === "map";
      return node.arguments
        .flatMap((list) => source.origins(at(list, given), isMapping))
        .flatMap((mapping) => {
          const entries = mapping.node.getChildAt(0).getChildAt(0);
          const wrapped =
            ts.isCallExpression(entries) && calledName(entries) === "entries" && entries.arguments[0];
          return wrapped ? namesIn(source, at(wrapped, mapping.given)) : [];
        });
    }
    return source.checker
      .getTypeAtLocation(node)
      .getNonNullableType()
      .getProperties()
      .map(({ name }) => name);
  });
}

/** @type {(node: ts.Node) => boolean} */
const isView = (node) =>
  ts.isObjectLiteralExpression(node) &&
  ["templates", "context"].every((name) => node.properties.some((one) => nameOf(one) === name));

/** @type {(source: Source) => Drawing[]} */
export function drawingsIn(source) {
  const views = source.nodes.filter(isView).map((node) => {
    // A view that is passed to a function which makes another of it is drawn as that other one.
    const made = ts.isCallExpression(node.parent) ? source.origins(at(node.parent)) : [];
    return { place: placeOf(node), node, view: made.find((one) => isView(one.node)) ?? at(node) };
  });
  const makers = new Set(views.flatMap(({ node, view }) => (view.node === node ? [] : view.node)));
  const calls = [...source.callsOf("renderTemplate"), ...source.callsOf("fill")].filter(({ expression }) =>
    ts.isIdentifier(expression),
  );
  return [
    ...views
      .filter(({ node }) => !makers.has(node))
      .map(({ place, view }) => ({
        place,
        templates: templatesIn(source, source.member(view, "templates")),
        context: contextOf(
          source,
          source.member(view, "context").flatMap((context) => source.results(context)),
        ),
        actions: new Set([
          ...ADDED_ACTIONS,
          ...source.member(view, "actions").flatMap((actions) => namesIn(source, actions)),
        ]),
      })),
    ...calls.flatMap((call) => {
      const [path, context] = call.arguments ?? [];
      // The calls that draw whatever they are given are not drawings of their own.
      if (!path || !context || !ts.isCallExpression(path)) return [];
      return {
        place: placeOf(call),
        templates: templatesIn(source, [at(path)]),
        context: contextOf(source, [at(context)]),
        actions: new Set(),
      };
    }),
  ];
}
