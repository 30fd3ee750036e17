// How a topic's name is known again in a sentence.

export interface Word {
  /** The same for a word's plural and possessive, in any case and with any accents. */
  stem: string;
  start: number;
  end: number;
  /** Whether a sentence or a clause ends just before it. */
  afterStop: boolean;
}

export const fold = (text: string): string =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

/** Singular and plural need only meet, so a stem need not be a word: `ferry` and `ferries` are both `ferrie`. */
const stemOf = (word: string): string =>
  fold(word)
    .replace(/'s$/, "")
    .replace(/(l|ie|oa|ar)ves$/, "$1f")
    .replace(/(kni|wi)ves$/, "$1fe")
    .replace(/(?<=..[^s])s$/, "")
    .replace(/(?<=..[sxzo]|[cs]h|ox)e$/, "")
    .replace(/(?<=..[^s])s$/, "")
    .replace(/(?<=[^aeou])y$/, "ie")
    .replace(/men$/, "man");

const STEMS_REMEMBERED = 20_000;
/** Most of the work of linking a matrix is the same few words, over and over. */
const stems = new Map<string, string>();

function knownStem(word: string): string {
  if (stems.size > STEMS_REMEMBERED) stems.clear();
  return stems.get(word) ?? stems.set(word, stemOf(word)).get(word)!;
}

export function wordsOf(text: string): Word[] {
  let last = 0;
  return [...text.matchAll(/[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*/gu)].map(({ 0: word, index: start }) => {
    const afterStop = /[.!?;:]/.test(text.slice(last, start));
    return { stem: knownStem(word), start, end: (last = start + word.length), afterStop };
  });
}

const QUALIFIER = /\s?\([^()]*\)/g;

export const withoutQualifier = (name: string): string => name.replace(QUALIFIER, "").trim();

/** The words by which a name is mentioned. */
export const wordsOfName = (name: string): Word[] =>
  wordsOf(withoutQualifier(name).replace(/^(the|its|an?)\s+(?=\S)/i, ""));

const joined = (words: Word[]) => words.map(({ stem }) => stem).join(" ");

export const keyOf = (name: string): string => joined(wordsOfName(name));

/** Two names with one identity clash. Without a qualifier it is the name's key. */
export const identityOf = (name: string): string =>
  [keyOf(name), ...(name.match(QUALIFIER) ?? []).map((part) => joined(wordsOf(part)))].join("(");

/** Split at commas and slashes, but not at those within a qualifier. */
export const namesIn = (topic: string): string[] =>
  (topic.match(/(?:\([^()]*\)|[^,/])+/g) ?? []).map((name) => name.trim()).filter(Boolean);

export const isGreeting = (name: string): boolean => /^greeting[.!:]?$/i.test(name);

const SMALL_WORDS =
  /^(the|an?|of|in|on|at|to|by|for|from|with|and|or|but|is|are|was|has|have|that|its|his|her)$/i;

/** A name for a response that has none: its first few words. */
export function suggestedName(response: string): string {
  const [clause = ""] = response.replace(/^\P{L}+/u, "").split(/[,;:.!?([]/);
  const words = wordsOf(clause).map(({ start, end }) => clause.slice(start, end));
  const isTelling = (word: string) => !SMALL_WORDS.test(word);
  const first = words.slice(Math.max(0, words.findIndex(isTelling))).slice(0, 4);
  const name = first
    .slice(0, first.findLastIndex(isTelling) + 1)
    .join(" ")
    .slice(0, 80);
  return name.replace(/^./u, (letter) => letter.toUpperCase());
}
