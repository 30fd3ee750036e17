// The texts that an expression can be.
import ts from "typescript";
import { at, isMemberName, partsOf } from "./source.js";

/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./source.js").Value} Value */
/** @typedef {{ node: ts.Node }} Piece A literal in the code, or one member of a type. */
/** @typedef {{ text: string, pieces: Piece[] }} Text A `*` in it is a part that only run time knows. */

/** @type {(source: Source, value: Value, around?: ts.Node[]) => Text[]} */
export function textsOf(source, value, around = []) {
  /** @param {ts.Node} node */
  const literalsOf = (node) => {
    if (!ts.isExpression(node) || ts.isConditionalExpression(node)) return undefined;
    const types = partsOf(source.checker.getTypeAtLocation(node).getNonNullableType());
    return types.every((type) => type.isStringLiteral() || type.isNumberLiteral())
      ? types.map((type) => String(type.value))
      : undefined;
  };
  // Asking for a call's type is slow, and following the call tells as much.
  const isEnough = (/** @type {ts.Node} */ node) =>
    (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) && literalsOf(node) !== undefined;

  return source.origins(value, isEnough).flatMap(({ node, given }) => {
    if (ts.isStringLiteralLike(node)) return { text: node.text, pieces: [{ node }] };
    if (isMemberName(node)) return { text: node.getText(), pieces: [{ node }] };
    if (node.kind === ts.SyntaxKind.NullKeyword || (ts.isIdentifier(node) && node.text === "undefined"))
      return [];
    if (!ts.isTemplateExpression(node))
      return literalsOf(node)?.map((text) => ({ text, pieces: [{ node }] })) ?? ANY;
    if (around.includes(node) || around.length > 4) return ANY;
    let texts = [{ text: node.head.text, pieces: [{ node: /** @type {ts.Node} */ (node) }] }];
    for (const { expression, literal } of node.templateSpans) {
      const middles = textsOf(source, at(expression, given), [...around, node]);
      texts = texts.flatMap((start) =>
        (middles.length ? middles : [ANY]).map(({ text, pieces }) => ({
          text: start.text + text + literal.text,
          pieces: [...start.pieces, ...pieces],
        })),
      );
    }
    return texts;
  });
}

/** @type {Text} */
const ANY = { text: "*", pieces: [] };

/** @param {string} text */
export const patternOf = (text) => new RegExp(`^${text.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, "(.*)")}$`);
