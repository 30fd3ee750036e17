import axe from "axe-core";
import { axeFaultsIn } from "./axe.js";
import { keyboardFaultsIn, notePointerListeners, TWINS } from "./keyboard.js";
import { layoutFaultsIn } from "./layout.js";
import { signTemplates, templatesIn } from "./templates.js";
import { failuresToDraw } from "./windows.js";

/**
 * Runs in the page. Opens the folds of a card or a window, and says what it is made of and what is wrong with it.
 * It says nothing if that was drawn again meanwhile, as when somebody else's move arrives.
 */
async function look(frame, { hasView, fairRefusal }, checks, twins) {
  const failures = () => (hasView ? checks.failuresToDraw(frame, fairRefusal) : []);
  await failures();
  const folds = frame.querySelectorAll("details:not([open])");
  for (const fold of folds) fold.open = true;
  // A window fits itself to a fold when it is told of it.
  if (folds.length > 0) await new Promise((told) => [...folds].at(-1).addEventListener("toggle", told));
  const faults = [...(await failures()), ...checks.layoutFaultsIn(frame)];
  const [parts, known] = [[frame, ...frame.querySelectorAll("*")], new Set(window.knownToAxe)];
  const [verdict] = await Promise.allSettled([checks.axeFaultsIn(frame, known)]);
  if (!parts.every(({ isConnected }) => isConnected)) return;
  if (verdict.reason) throw verdict.reason;
  window.knownToAxe = known;
  faults.push(...verdict.value, ...checks.keyboardFaultsIn(frame, twins));
  return { faults, templates: checks.templatesIn(frame) };
}

const CHECKS = Object.entries({ failuresToDraw, layoutFaultsIn, axeFaultsIn, keyboardFaultsIn, templatesIn });

/** For a page, before its own scripts. With the checks already there, a look takes one call. */
export const LOOK_SCRIPT = `
  ${axe.source};
  (${signTemplates})();
  (${notePointerListeners})();
  window.look = (frame, options) =>
    (${look})(frame, options, { ${CHECKS.map(([name, check]) => `${name}: ${check}`)} }, ${JSON.stringify(TWINS)});
`;
