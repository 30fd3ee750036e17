import { Refusal } from "../rules/refusal.js";
import { t } from "./words.js";

/** Foundry shows a notification's message as HTML, and ours quote what people typed. */
export function notify(level: "info" | "warn" | "error", text: string, { permanent = false } = {}): void {
  ui.notifications[level](foundry.utils.escapeHTML(text), { console: false, permanent });
}

/** What to tell somebody about an error. A fault, unlike a refusal, also goes to the console. */
export function messageOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  console.error(error);
  return t("Refusal.fault");
}

/** Runs what a person asked for, and tells them if it fails. */
export async function attempt(work: () => unknown): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    notify(error instanceof Refusal ? "warn" : "error", messageOf(error));
    return false;
  }
}
