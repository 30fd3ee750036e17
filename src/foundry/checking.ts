// What the features' self-checks share.
import type { Details } from "../rules/refusal.js";
import type { Finding } from "./registries.js";
import { elementOf } from "./sheet-buttons.js";
import { VIEW_TAG } from "./views/controls.js";
import { t } from "./words.js";

const PATIENCE_MS = 8000;

export const finding = (status: Finding["status"], key: string, details?: Details): Finding => ({
  status,
  text: t(`SelfCheck.${key}`, details),
});

export const verdict = (id: string, isWell: boolean, details?: Details): Finding =>
  finding(isWell ? "pass" : "fail", `${id}.${isWell ? "pass" : "fail"}`, details);

export async function comesTrue(condition: () => unknown): Promise<boolean> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!condition() && performance.now() < deadline)
    await new Promise((resolve) => window.setTimeout(resolve, 50));
  return Boolean(condition());
}

/** Whether one of the kit's views is drawn in this sheet, and not just its error. */
export const showsView = (sheet: unknown): boolean =>
  Boolean(elementOf(sheet)?.querySelector(`${VIEW_TAG} > :not(p[role=alert]:only-child)`));
