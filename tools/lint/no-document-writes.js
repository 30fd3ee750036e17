// Only `src/foundry/changes` may write a document. The rule goes by where a method is declared, since `delete` and
// `set` are also the names of a Map's.

/** No other object in the kit has methods of these names, so they are refused even through a type of our own. */
const ALWAYS = /^((create|update|delete)(Embedded)?Documents|(un)?setFlag|applyDamage|toggleStatusEffect)$/;
const IF_FOUNDRYS =
  /^(create|update|delete|set|advance|toMessage|draw(Many)?|importFromCompendium|(start|end)Combat|(next|previous)(Turn|Round))$/;

/** @type {import("eslint").Rule.RuleModule} */
export default {
  meta: { messages: { write: "Write through a `Change` or `direct`, from foundry/changes." } },
  create(context) {
    const services = context.sourceCode.parserServices;
    return {
      CallExpression({ callee }) {
        if (callee.type !== "MemberExpression" || callee.property.type !== "Identifier") return;
        const { name } = callee.property;
        const isFoundrys = () =>
          services
            .getSymbolAtLocation(callee.property)
            ?.declarations?.some((/** @type {import("typescript").Declaration} */ declaration) =>
              declaration.getSourceFile().fileName.includes("foundry-vtt-types"),
            );
        if (ALWAYS.test(name) || (IF_FOUNDRYS.test(name) && isFoundrys()))
          context.report({ node: callee.property, messageId: "write" });
      },
    };
  },
};
