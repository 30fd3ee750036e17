import { join } from "node:path";

export * from "../e2e/support/table.js";

const RULES = join(import.meta.dirname, "../../dist/rules.js");

/**
 * Runs a function in a seat's page. It is given `referee-kit/rules`, as a macro's author would import it, and the
 * argument. What it returns must be plain data.
 */
export async function withRules({ page }, work, argument) {
  await page.route("**/rules.js", (route) => route.fulfill({ path: RULES }));
  return page.evaluate(`import("/rules.js").then((rules) => (${work})(rules, ${JSON.stringify(argument)}))`);
}
