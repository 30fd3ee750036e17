import { Refusal } from "../refusal.js";
import { isSpoken, piecesOf, type Piece, type Test } from "./notation.js";
import { identityOf, isGreeting, keyOf, namesIn, wordsOf, wordsOfName } from "./words.js";

const MOST_TOPICS = 5000;
/** However many topics share a name, a mention offers no more than these. */
const MOST_OFFERED = 12;

/** What the author wrote in the two columns. */
export interface Row {
  topic: string;
  response: string;
  essential: boolean;
}

export interface Topic extends Row {
  id: string;
  names: string[];
  /** The ids of the topics that it leads to, by any of its parts. */
  links: string[];
  cues: string[];
  tests: Test[];
  pieces: Piece[];
  /** Whether its last test ends it, and so breaks off the conversation until it is passed. */
  breaksOff: boolean;
}

export interface Matrix {
  topics: Topic[];
}

export function requireFewEnough(topics: number): void {
  if (topics > MOST_TOPICS) throw new Refusal("conversations.tooMany", { limit: MOST_TOPICS });
}

/** Finds the topics that a response names or mentions. */
export class Names {
  readonly #ids = new Map<string, string[]>();
  /** Every start of a name, by which a search along a sentence knows when to stop. */
  readonly #starts = new Set<string>();

  constructor(rows: readonly { id: string; topic: string }[]) {
    for (const { id, topic } of rows) {
      for (const name of namesIn(topic)) {
        this.#file(`=${identityOf(name)}`, id);
        this.#file(`~${keyOf(name)}`, id);
        // "Greetings, stranger" is no way back to the start.
        if (isGreeting(name)) continue;
        // `St. Anne` is found with its full stop or without, but `Pay you` not in `…pay. You…`.
        for (const stop of [" ", "."]) {
          let phrase = "";
          for (const { stem, afterStop } of wordsOfName(name))
            this.#starts.add((phrase += (phrase && (afterStop ? stop : " ")) + stem));
          this.#file(phrase, id);
        }
      }
    }
  }

  #file(key: string, id: string): void {
    const ids = this.#ids.get(key) ?? [];
    if (!ids.includes(id) && ids.length < MOST_OFFERED) this.#ids.set(key, [...ids, id]);
  }

  /** For a link that the author made: the topic of just that name, else any that differ by a qualifier. */
  named(target: string): string[] {
    const [name = ""] = namesIn(target);
    return this.#ids.get(`=${identityOf(name)}`) ?? this.#ids.get(`~${identityOf(name)}`) ?? [];
  }

  /** Spoken words, cut at each mention. Mentions that overlap become one, which offers all of their topics. */
  #mentionsIn(piece: Piece, self: string): Piece[] {
    const words = wordsOf(piece.text);
    const spans: { start: number; end: number; to: Set<string> }[] = [];
    words.forEach(({ stem, start }, first) => {
      for (let phrase = stem, last = first; this.#starts.has(phrase);) {
        const to = this.#ids.get(phrase)?.filter((id) => id !== self) ?? [];
        const [{ end }, next, open] = [words[last]!, words[++last], spans.at(-1)];
        if (to.length && open && open.end > start) {
          open.end = Math.max(end, open.end);
          for (const id of to) open.to.add(id);
        } else if (to.length) spans.push({ start, end, to: new Set(to) });
        phrase = next ? phrase + (next.afterStop ? "." : " ") + next.stem : "";
      }
    });
    const cut = (start: number, end: number): Piece => ({
      ...piece,
      text: piece.text.slice(start, end),
      start: piece.start + start,
      end: piece.start + end,
    });
    let at = 0;
    return [
      ...spans.flatMap(({ start, end, to }) => [cut(at, start), { ...cut(start, (at = end)), to: [...to] }]),
      cut(at, piece.text.length),
    ].filter(({ text }) => text);
  }

  /** The pieces of the response of the topic `self`, with where each leads. */
  link(response: string, self: string): Piece[] {
    return piecesOf(response).flatMap((piece) => {
      if (piece.target === undefined) return piece.kind === "words" ? this.#mentionsIn(piece, self) : [piece];
      const all = this.named(piece.target);
      const to = all.filter((id) => id !== self);
      return [!piece.target || (all.length && !to.length) ? piece : { ...piece, to }];
    });
  }
}

export const hasWords = (piece: Piece): boolean => isSpoken(piece) && /[\p{L}\p{N}]/u.test(piece.text);

function cuesIn(pieces: Piece[]): string[] {
  const cues: string[] = [];
  pieces.forEach(({ kind, text }, i) => {
    const goesOn = pieces[i - 1]?.kind === "cue" && !cues.at(-1)?.endsWith(")");
    if (kind === "cue") cues.push((goesOn ? cues.pop() : "") + text);
  });
  return cues.map((cue) => cue.replace(/^\(|\)$/g, "").trim());
}

export function linkRow({ id, topic, response, essential }: Row & { id: string }, names: Names): Topic {
  const pieces = names.link(response, id);
  const tests = pieces.flatMap(({ test }) => test ?? []);
  const last = String(tests.length);
  return {
    id,
    topic,
    names: namesIn(topic),
    response,
    essential,
    links: [...new Set(pieces.flatMap(({ to }) => to ?? []))],
    cues: cuesIn(pieces),
    tests,
    pieces,
    breaksOff: tests.length > 0 && !pieces.some((piece) => piece.part === last && hasWords(piece)),
  };
}

export function buildMatrix(rows: readonly (Row & { id: string })[]): Matrix {
  const names = new Names(rows);
  return { topics: rows.map((row) => linkRow(row, names)) };
}
