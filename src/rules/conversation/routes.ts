import * as v from "valibot";
import { checked } from "../checked.js";
import { isGreeting } from "./words.js";

export const greetingOf = <T extends { names: string[] }>({ topics }: { topics: T[] }): T | undefined =>
  topics.find(({ names }) => names.some(isGreeting));

/** Everything that can be reached from the starts, nearest first, each with the one before it on a shortest way. */
export function spread(starts: readonly string[], next: (id: string) => Iterable<string>) {
  const before = new Map<string, string | undefined>(starts.map((id) => [id, undefined]));
  for (const [id] of before) for (const to of next(id)) if (!before.has(to)) before.set(to, id);
  return before;
}

/** The way that `spread` found to a topic, both ends included. */
export function wayIn(before: ReturnType<typeof spread>, id: string): string[] | null {
  const way: string[] = [];
  for (let at: string | undefined = id; at !== undefined; at = before.get(at)) way.push(at);
  return before.has(id) ? way.reverse() : null;
}

const texts = v.array(v.string());
const linkedSchema = v.object({ topics: v.array(v.object({ id: v.string(), names: texts, links: texts })) });

/** The ids on a shortest way from the greeting, both ends included, or null if there is none. */
export function routeTo(matrix: v.InferInput<typeof linkedSchema>, topicId: string): string[] | null {
  const { topics } = checked(linkedSchema, matrix);
  const greeting = greetingOf({ topics });
  const links = new Map(topics.map(({ id, links }) => [id, links]));
  return wayIn(
    spread(greeting ? [greeting.id] : [], (id) => links.get(id) ?? []),
    topicId,
  );
}
