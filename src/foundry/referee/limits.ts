import { Refusal } from "../../rules/refusal.js";

const LARGEST_REQUEST_KB = 64;
const REQUESTS_A_SECOND = 20;

export function requireSmall(request: object): void {
  if (new Blob([JSON.stringify(request)]).size > LARGEST_REQUEST_KB * 1024) {
    throw new Refusal("referee.tooLarge", { limit: LARGEST_REQUEST_KB });
  }
}

const recent = new Map<string, number[]>();

export function requireUnhurried(userId: string): void {
  const now = performance.now();
  const times = (recent.get(userId) ?? []).filter((time) => now - time < 1000);
  if (times.length >= REQUESTS_A_SECOND) throw new Refusal("referee.tooFast", { limit: REQUESTS_A_SECOND });
  recent.set(userId, [...times, now]);
}
