// Walks each template as Handlebars would, with types in place of values.
import Handlebars from "handlebars";
import ts from "typescript";
import { placeholdersIn } from "../build/lang.js";
import { at, calledName, partsOf } from "./source.js";
import { textsOf } from "./texts.js";
import { drawingsIn, isVague, templatesIn, typesOf } from "./views.js";

/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./views.js").Shape} Shape */
/** @typedef {{ file: string, drawing: import("./views.js").Drawing, stack: Shape[], named: Record<string, Shape> }} Scope */
/** @typedef {hbs.AST.MustacheStatement | hbs.AST.SubExpression | hbs.AST.BlockStatement} Call */

const HELPERS = ["localize", "eq", "not", "and", "or", "ifThen", "checked", "disabled", "lookup"];
const DRAWN_BY_FOUNDRY = ["kit/page-edit", "kit/page-view"];
const ACTION = /data-rk-(?:click|change|input|enter|drop)="([^"]*)("?)/g;
/** @type {Shape} */
const NOTHING = { types: [] };

export class TemplateCheck {
  /** @type {Set<string>} The keys of the strings that the templates name. */
  keys = new Set();
  /** @type {Map<string, boolean>} Whether each problem stands. A shared partial's field need only be in one context. */
  #problems = new Map();
  #drawn = new Set(DRAWN_BY_FOUNDRY);
  #source;
  #strings;
  #programs;
  #common;

  /**
   * @param {Source} source
   * @param {Map<string, string>} templates Their text, by name.
   * @param {Map<string, string>} strings
   */
  constructor(source, templates, strings) {
    this.#source = source;
    this.#strings = strings;
    this.#programs = new Map([...templates].map(([name, text]) => [name, Handlebars.parse(text)]));
    const common = source.nodes.filter(
      (node) => ts.isVariableDeclaration(node) && node.name.getText() === "COMMON",
    );
    this.#common = templatesIn(
      source,
      common.map((node) => at(node)),
    );

    const allText = [...templates.values()].join("");
    for (const drawing of drawingsIn(source)) {
      const { templates: names, context, place } = drawing;
      for (const [i, name] of names.entries()) {
        // A later one that is no partial is what the view draws in another mode.
        if (i > 0 && (this.#drawn.has(name) || new RegExp(`> referee-kit/${name}[\\s~}]`).test(allText)))
          continue;
        this.#draw(name, place, { file: name, drawing, stack: [context], named: { "@root": context } });
      }
    }
    for (const [name, text] of templates) {
      this.#note(`templates/${name}.hbs: no view is seen to draw it`, !this.#drawn.has(name));
      for (const [key] of text.matchAll(/REFKIT\.[\w.-]+/g)) {
        this.keys.add(key);
        this.#note(`templates/${name}.hbs: there is no string ${key}`, !strings.has(key));
      }
    }
  }

  get problems() {
    return [...this.#problems].flatMap(([problem, stands]) => (stands ? problem : []));
  }

  /** @type {(problem: string, stands: boolean) => void} */
  #note(problem, stands) {
    this.#problems.set(problem, stands && (this.#problems.get(problem) ?? true));
  }

  /** @type {(name: string, from: string, scope: Scope) => void} */
  #draw(name, from, scope) {
    const program = this.#programs.get(name);
    this.#note(`${from}: there is no template ${name}`, !program);
    this.#drawn.add(name);
    this.#walk(program, { ...scope, file: `templates/${name}.hbs` });
  }

  /** @type {(program: hbs.AST.Program | undefined, scope: Scope) => void} */
  #walk(program, scope) {
    let isInAction = false;
    for (const node of program?.body ?? []) {
      if (node.type === "ContentStatement") {
        const { value } = /** @type {hbs.AST.ContentStatement} */ (node);
        isInAction = false;
        for (const [, name = "", end] of value.matchAll(ACTION)) {
          if (end) this.#requireAction(name, scope);
          else isInAction = true;
        }
      } else if (node.type === "MustacheStatement") {
        const shape = this.#call(/** @type {Call} */ (node), scope);
        if (isInAction) this.#requireActions(shape, scope);
      } else if (node.type === "BlockStatement") {
        const block = /** @type {hbs.AST.BlockStatement} */ (node);
        this.#block(block, scope);
        for (const part of isInAction ? [block.program, block.inverse].flatMap((one) => one?.body ?? []) : [])
          if ("value" in part) this.#requireAction(String(part.value), scope);
      } else if (node.type === "PartialStatement")
        this.#partial(/** @type {hbs.AST.PartialStatement} */ (node), scope);
    }
  }

  /** @type {(name: string, scope: Scope) => void} */
  #requireAction(name, { file, drawing }) {
    this.#note(`${file}: the view at ${drawing.place} has no action "${name}"`, !drawing.actions.has(name));
  }

  /** @type {(shape: Shape, scope: Scope) => void} */
  #requireActions({ texts = [], declared = [] }, scope) {
    for (const name of texts) this.#requireAction(name, scope);
    // A name from the context may be meant for another view that shares the partial.
    for (const { text } of declared.flatMap((node) => textsOf(this.#source, at(node))))
      this.#note(
        `${scope.file}: no view that draws it has the action "${text}"`,
        !scope.drawing.actions.has(text),
      );
  }

  /** @type {(block: hbs.AST.BlockStatement, scope: Scope) => void} */
  #block({ path, params: [subject], program, inverse }, scope) {
    const shape = subject ? this.#value(subject, scope) : NOTHING;
    const helper = path.original;
    this.#note(
      `${scope.file}: there is no block helper "${helper}"`,
      !["if", "unless", "each", "with"].includes(helper),
    );
    const [present, absent] = helper === "unless" ? [inverse, program] : [program, inverse];
    this.#walk(absent, scope);
    // This view never draws what depends on a field that it lacks.
    if (shape === NOTHING) return;
    if (helper === "if" || helper === "unless") return this.#walk(present, scope);
    const inner = helper === "each" ? this.#itemOf(shape) : shape;
    const named = Object.fromEntries(
      (program.blockParams ?? []).map((name, i) => [name, i ? { types: [] } : inner]),
    );
    this.#walk(present, { ...scope, stack: [inner, ...scope.stack], named: { ...scope.named, ...named } });
  }

  /** @type {(partial: hbs.AST.PartialStatement, scope: Scope) => void} */
  #partial({ name, params: [subject], hash }, scope) {
    const base = (subject ? this.#value(subject, scope) : scope.stack[0]) ?? NOTHING;
    const pairs = (hash?.pairs ?? []).map(({ key, value }) => [key, this.#value(value, scope)]);
    const context = { ...base, added: { ...base.added, ...Object.fromEntries(pairs) } };
    const names =
      name.type === "PathExpression"
        ? [name.original.replace("referee-kit/", "")]
        : templatesIn(
            this.#source,
            (this.#value(name, scope).declared ?? []).map((node) => at(node)),
          );
    const { place, templates } = scope.drawing;
    for (const one of names) {
      this.#note(
        `${scope.file}: the view at ${place} does not load ${one}`,
        ![...templates, ...this.#common].includes(one),
      );
      this.#draw(one, scope.file, {
        ...scope,
        stack: [context],
        named: { "@root": scope.named["@root"] ?? NOTHING },
      });
    }
  }

  /** @type {(call: Call, scope: Scope) => Shape} */
  #call({ path, params, hash, loc }, scope) {
    if (!params.length && !hash) return this.#value(path, scope);
    const helper = "original" in path ? String(path.original) : "";
    this.#note(`${scope.file}: there is no helper "${helper}"`, !HELPERS.includes(helper));
    const [first = NOTHING, ...rest] = params.map((param) => this.#value(param, scope));
    const pairs = hash?.pairs ?? [];
    for (const { value } of pairs) this.#value(value, scope);
    for (const key of helper === "localize" ? (first.texts ?? []) : [])
      for (const name of placeholdersIn(this.#strings.get(key) ?? ""))
        this.#note(
          `${scope.file}:${loc.start.line}: ${key} is given no {${name}}`,
          !pairs.some((pair) => pair.key === name),
        );
    if (helper === "lookup") return this.#field(first, rest[0]?.texts?.[0] ?? "");
    const results = helper === "ifThen" ? rest : [];
    return {
      types: results.flatMap(({ types }) => types),
      texts: results.flatMap(({ texts = [] }) => texts),
    };
  }

  /** @type {(node: hbs.AST.Expression, scope: Scope) => Shape} */
  #value(node, scope) {
    if (node.type === "SubExpression") return this.#call(/** @type {Call} */ (node), scope);
    if (node.type !== "PathExpression")
      return { types: [], texts: "value" in node ? [String(node.value)] : [] };
    const { data, depth, parts, original } = /** @type {hbs.AST.PathExpression} */ (node);
    const named = depth === 0 ? scope.named[`${data ? "@" : ""}${parts[0]}`] : undefined;
    if (data && ["index", "key", "first", "last"].includes(parts[0] ?? "")) return { types: [] };
    const start = named ?? (data ? undefined : scope.stack[depth]) ?? NOTHING;
    const shape = parts.slice(named ? 1 : 0).reduce((owner, name) => this.#field(owner, name), start);
    this.#note(`${scope.file}:${node.loc.start.line}: its context has no "${original}"`, shape === NOTHING);
    return shape;
  }

  /** @type {(owner: Shape, name: string) => Shape} */
  #field({ types, added }, name) {
    if (added?.[name]) return added[name];
    const { checker } = this.#source;
    const symbols = types.flatMap((type) => checker.getApparentType(type).getProperty(name) ?? []);
    const indexed = types.flatMap(
      (type) => (/^\d+$/.test(name) ? type.getNumberIndexType() : undefined) ?? [],
    );
    if (!symbols.length && !indexed.length) return NOTHING;
    const declared = [...new Set(symbols.flatMap(({ declarations = [] }) => declarations))];
    return this.#shapeOf([...symbols.map((symbol) => checker.getTypeOfSymbol(symbol)), ...indexed], declared);
  }

  /** @type {(list: Shape) => Shape} */
  #itemOf({ types, declared = [] }) {
    const { checker } = this.#source;
    const items = types.flatMap((type) => {
      if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return [];
      return (
        type.getNumberIndexType() ??
        type.getStringIndexType() ??
        type.getProperties().map((one) => checker.getTypeOfSymbol(one))
      );
    });
    return this.#shapeOf(items, declared);
  }

  /** @type {(found: ts.Type[], declared: ts.Node[]) => Shape} */
  #shapeOf(found, declared) {
    const types = found.flatMap(partsOf);
    if (types.some(isVague))
      types.push(
        ...typesOf(
          this.#source,
          declared.map((node) => at(node)),
        ),
      );
    if (types.some((type) => type.aliasSymbol && type.getStringIndexType()))
      types.push(...this.#readByPath(declared));
    return { types: [...new Set(types)], declared };
  }

  /** @type {(declared: ts.Node[]) => ts.Type[]} What `valueAt(object, path)` gives, such as one seat of a contest's board. */
  #readByPath(declared) {
    const isRead = (/** @type {ts.Node} */ node) =>
      ts.isCallExpression(node) && calledName(node) === "valueAt";
    return declared
      .flatMap((node) => this.#source.origins(at(node), isRead))
      .flatMap(({ node }) => {
        const [object, path] = ts.isCallExpression(node) && isRead(node) ? node.arguments : [];
        if (!object || !path) return [];
        /** @type {Shape} */
        let shape = { types: typesOf(this.#source, [at(object)]) };
        for (const part of path.getText().slice(1, -1).split("."))
          shape = part.startsWith("$") ? this.#itemOf(shape) : this.#field(shape, part);
        return shape.types;
      });
  }
}
