import { Names, type Matrix } from "./matrix.js";
import { namesIn, withoutQualifier } from "./words.js";

/** A link to this name that is spoken as these words. */
export const linkText = (name: string, words: string): string =>
  words === withoutQualifier(name) ? `[[${name}]]` : `[[${name}|${words}]]`;

/** By id, the responses that must change for their links to follow a topic to its new names. What is said stays. */
export function relinked(matrix: Matrix, id: string, topic: string): Map<string, string> {
  const changed = new Map<string, string>();
  const [name] = namesIn(topic);
  if (!name) return changed;
  const names = new Names(matrix.topics.map((other) => (other.id === id ? { id, topic } : other)));
  for (const { id: from, links, pieces, response } of matrix.topics) {
    if (!links.includes(id)) continue;
    const still = names.link(response, from).filter(({ to }) => to?.includes(id));
    const text = pieces.map(({ to, start, end, text: words }) => {
      // A mention that also leads to another topic is left to lead there.
      const isLost = to?.join() === id && !still.some((piece) => piece.start < end && piece.end > start);
      return isLost ? linkText(name, words) : response.slice(start, end);
    });
    if (text.join("") !== response) changed.set(from, text.join(""));
  }
  return changed;
}

/** The stretch of `base` that an edit replaced, and with what. */
function changeIn(base: string, edited: string) {
  const most = Math.min(base.length, edited.length);
  let [head, tail] = [0, 0];
  while (head < most && base[head] === edited[head]) head++;
  while (tail < most - head && base.at(-1 - tail) === edited.at(-1 - tail)) tail++;
  return { start: head, end: base.length - tail, text: edited.slice(head, edited.length - tail) };
}

/** Two people's edits of one text, as one. Null if both changed the same words. */
export function mergedText(base: string, mine: string, theirs: string): string | null {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  const [a, b] = [changeIn(base, theirs), changeIn(base, mine)];
  const [first, second] = a.start <= b.start ? [a, b] : [b, a];
  if (first.end > second.start) return null;
  return (
    base.slice(0, first.start) +
    first.text +
    base.slice(first.end, second.start) +
    second.text +
    base.slice(second.end)
  );
}
