// The compiler's view of `src/`, and where each value in it can come from.
import { join } from "node:path";
import ts from "typescript";

/** @typedef {Map<ts.Node, Value[]>} Given What the parameters hold, in the calls that were followed. */
/** @typedef {{ node: ts.Node, given: Given }} Value An expression. */

const DEEPEST = 20;

export const root = join(import.meta.dirname, "../..");

/** @type {(node: ts.Node, given?: Given) => Value} */
export const at = (node, given = new Map()) => ({ node, given });

/** @type {(node: ts.Node) => string | undefined} */
export const nameOf = (node) => {
  const { name } = /** @type {ts.NamedDeclaration} */ (node);
  return name && "text" in name ? name.text : undefined;
};

/** @type {(node: ts.Node) => boolean} */
export const isMemberName = (node) =>
  ts.isIdentifier(node) && ts.isObjectLiteralElement(node.parent) && node.parent.name === node;

/** @type {(node: ts.Node) => ts.Node[]} */
function returnsIn(node) {
  if (ts.isReturnStatement(node)) return node.expression ? [node.expression] : [];
  /** @type {ts.Node[]} */
  const found = [];
  if (!ts.isFunctionLike(node)) node.forEachChild((child) => void found.push(...returnsIn(child)));
  return found;
}

export class Source {
  /** @type {ts.Node[]} Every node of our own files. */
  nodes = [];
  /** @type {Map<string | undefined, ts.Node[]>} Calls, their arguments and object literals' members, by name. */
  #named = new Map();
  /** @type {Set<ts.Node>} Being followed, so that recursion ends. */
  #open = new Set();

  /** @param {string[]} otherFiles */
  constructor(otherFiles) {
    const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
    const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
    const files = [...fileNames, ...otherFiles];
    const program = ts.createProgram(files, { ...options, allowJs: true });
    this.checker = program.getTypeChecker();
    /** @param {ts.Node} node */
    const visit = (node) => {
      this.nodes.push(node);
      if (ts.isCallOrNewExpression(node)) this.#index(calledName(node), node);
      if (ts.isCallExpression(node))
        for (const one of node.arguments.filter(ts.isIdentifier)) this.#index(one.text, one);
      if (node.parent && ts.isObjectLiteralExpression(node.parent)) this.#index(nameOf(node), node);
      node.forEachChild(visit);
    };
    for (const file of files) visit(/** @type {ts.SourceFile} */ (program.getSourceFile(file)));
  }

  /** @type {(name: string | undefined, node: ts.Node) => void} */
  #index(name, node) {
    if (!this.#named.get(name)?.push(node)) this.#named.set(name, [node]);
  }

  /** @param {string | undefined} name */
  callsOf = (name) =>
    name === undefined ? [] : (this.#named.get(name) ?? []).filter(ts.isCallOrNewExpression);

  /** @type {(node: ts.Node) => ts.Declaration[]} */
  #declarationsOf(node) {
    const { checker } = this;
    const symbol = ts.isShorthandPropertyAssignment(node)
      ? checker.getShorthandAssignmentValueSymbol(node)
      : checker.getSymbolAtLocation(node);
    const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias;
    return (isAlias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
  }

  /**
   * The expressions that a value can come from, as far back as they can be followed. A list stands for its items.
   * @type {(value: Value, isEnough?: (node: ts.Node) => boolean) => Value[]}
   */
  origins(value, isEnough = () => false) {
    const { node } = value;
    if (this.#open.has(node)) return [];
    if (isMemberName(node) || isEnough(node)) return [value];
    this.#open.add(node);
    // So deep a value is data and no name, and following all its paths would take minutes.
    const earlier = this.#open.size < DEEPEST ? this.#stepBack(value) : undefined;
    const found = earlier?.flatMap((one) => this.origins(one, isEnough)) ?? [value];
    this.#open.delete(node);
    return found;
  }

  /** @type {(value: Value) => Value[] | undefined} */
  #stepBack({ node, given }) {
    /** @param {readonly ts.Node[]} nodes */
    const to = (...nodes) => nodes.map((one) => at(one, given));
    /** @param {Value[]} values */
    const ifAny = (values) => (values.length ? values : undefined);
    if (
      ts.isParenthesizedExpression(node) ||
      ts.isAssertionExpression(node) ||
      ts.isSatisfiesExpression(node)
    )
      return to(node.expression);
    if (ts.isNonNullExpression(node) || ts.isAwaitExpression(node) || ts.isSpreadElement(node))
      return to(node.expression);
    if (ts.isConditionalExpression(node)) return to(node.whenTrue, node.whenFalse);
    if (ts.isArrayLiteralExpression(node)) return to(...node.elements);
    if (ts.isBinaryExpression(node)) {
      const operator = node.operatorToken.getText();
      if (operator === "&&") return to(node.right);
      return ["||", "??"].includes(operator) ? to(node.left, node.right) : undefined;
    }
    if (
      ts.isIdentifier(node) ||
      ts.isShorthandPropertyAssignment(node) ||
      ts.isPropertyAccessExpression(node)
    )
      return ifAny(to(...this.#declarationsOf(node).filter((one) => one !== node)));
    if (ts.isPropertyAssignment(node)) return to(node.initializer);
    if (ts.isVariableDeclaration(node) && node.parent.flags & ts.NodeFlags.Const) {
      const loop = node.parent.parent;
      return ts.isForOfStatement(loop) ? to(loop.expression) : node.initializer && to(node.initializer);
    }
    if (ts.isParameter(node)) return given.get(node) ?? ifAny(this.#argumentsFor(node, given));
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
      const name = (node.propertyName ?? node.name).getText();
      const declared = this.checker.getTypeAtLocation(node.parent).getProperty(name)?.declarations ?? [];
      const owner = given.get(node.parent.parent);
      const held = owner ? owner.flatMap((one) => this.member(one, name)) : ifAny(to(...declared));
      return held && [...held, ...(node.initializer ? to(node.initializer) : [])];
    }
    if (ts.isPropertySignature(node) || ts.isMethodSignature(node))
      return ifAny(this.#implementationsOf(node));
    if (ts.isCallExpression(node)) {
      const [callback] = node.arguments;
      const called = node.expression.getText();
      if (called === "Object.assign") return to(...node.arguments);
      if (called === "Object.keys" && callback) {
        const objects = this.origins(at(callback, given)).map((one) => one.node);
        if (!objects.every(ts.isObjectLiteralExpression)) return undefined;
        return ifAny(to(...objects.flatMap(({ properties }) => properties.map((one) => one.name ?? one))));
      }
      if (callback && /^(map|flatMap)$/.test(calledName(node) ?? ""))
        return ifAny(this.results(at(callback, given)));
      return ifAny(this.results(at(node.expression, given), to(...node.arguments)));
    }
    return undefined;
  }

  /** @type {(parameter: ts.ParameterDeclaration, given: Given) => Value[]} */
  #argumentsFor(parameter, given) {
    const owner = parameter.parent;
    const index = owner.parameters.indexOf(parameter);
    const call = owner.parent;
    if (ts.isCallExpression(call) && /^(map|flatMap|forEach)$/.test(calledName(call) ?? ""))
      return index === 0 && ts.isPropertyAccessExpression(call.expression)
        ? [at(call.expression.expression, given)]
        : [];
    return this.#callsTo(ts.isArrowFunction(owner) ? owner.parent : owner).flatMap((one) =>
      argumentsAt(
        parameter,
        (one.arguments ?? []).map((node) => at(node)),
      ),
    );
  }

  /** @type {(declaration: ts.Node, seen?: ts.Node[]) => (ts.CallExpression | ts.NewExpression)[]} Also as a callback. */
  #callsTo(declaration, seen = []) {
    const name = nameOf(declaration);
    if (name === undefined || seen.includes(declaration)) return [];
    const isIt = (/** @type {ts.Node} */ node) =>
      this.#declarationsOf(node).some((one) => one === declaration);
    const passed = (this.#named.get(name) ?? []).filter(ts.isIdentifier).filter(isIt);
    const takers = passed.flatMap((argument) => {
      const call = /** @type {ts.CallExpression} */ (argument.parent);
      return this.origins(at(call.expression)).flatMap(
        ({ node }) => (ts.isFunctionLike(node) && node.parameters[call.arguments.indexOf(argument)]) || [],
      );
    });
    return [
      ...this.callsOf(name).filter(({ expression }) => isIt(expression)),
      ...takers.flatMap((taker) => this.#callsTo(taker, [...seen, declaration])),
    ];
  }

  /** @type {(signature: ts.TypeElement) => Value[]} */
  #implementationsOf(signature) {
    const name = nameOf(signature) ?? "";
    return (this.#named.get(name) ?? [])
      .filter(({ parent }) => {
        const type = ts.isObjectLiteralExpression(parent) && this.checker.getContextualType(parent);
        return type && partsOf(type).some((one) => one.getProperty(name)?.declarations?.includes(signature));
      })
      .map((node) => at(node));
  }

  /** @type {(callee: Value, args?: Value[]) => Value[]} What a function of ours returns. */
  results(callee, args) {
    return this.origins(callee).flatMap(({ node, given }) => {
      if (!ts.isFunctionLike(node) || !("body" in node) || !node.body) return [];
      const inner = new Map(given);
      if (args) for (const parameter of node.parameters) inner.set(parameter, argumentsAt(parameter, args));
      return (ts.isBlock(node.body) ? returnsIn(node.body) : [node.body]).map((one) => at(one, inner));
    });
  }

  /** @type {(value: Value, isEnough?: (node: ts.Node) => boolean) => Value[]} An object, and all that is spread into it. */
  layers(value, isEnough) {
    const found = this.origins(value, isEnough);
    const seen = new Set();
    for (const { node, given } of found) {
      if (seen.has(node) || !ts.isObjectLiteralExpression(node)) continue;
      seen.add(node);
      for (const { expression } of node.properties.filter(ts.isSpreadAssignment))
        found.push(...this.origins(at(expression, given), isEnough));
    }
    return found;
  }

  /** @type {(value: Value, name: string) => Value[]} */
  member(value, name) {
    return this.origins(value).flatMap(({ node, given }) =>
      (ts.isObjectLiteralExpression(node) ? node.properties : [])
        .filter((property) => nameOf(property) === name)
        .map((property) => at(property, given)),
    );
  }
}

/** @type {(parameter: ts.ParameterDeclaration, args: Value[]) => Value[]} */
function argumentsAt(parameter, args) {
  const index = parameter.parent.parameters.indexOf(parameter);
  const passed = args.slice(index, parameter.dotDotDotToken ? undefined : index + 1);
  return passed.length || !parameter.initializer ? passed : [at(parameter.initializer)];
}

/** @type {(call: ts.CallExpression | ts.NewExpression) => string | undefined} */
export const calledName = ({ expression }) =>
  ts.isIdentifier(expression) ? expression.text : nameOf(expression);

/** @type {(type: ts.Type) => ts.Type[]} */
export const partsOf = (type) => (type.isUnion() ? type.types : [type]);

/** @type {(node: ts.Node) => string} */
export function placeOf(node) {
  const file = node.getSourceFile();
  return `${file.fileName.slice(root.length + 1)}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
}
