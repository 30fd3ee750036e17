// Reads the English of a Multiattack. Each word becomes a symbol, and a few patterns of symbols are the grammar.
// A word or a phrase that fits none of them makes the reading unsure.
import { bestOf, sum } from "../../rules/numbers.js";
import { roughMean } from "../sheet-dice.js";
import { countIn, sentencesIn } from "../stat-block.js";
import { isMelee, repeated, worthOf, type Strike } from "../troop.js";

/** Something on the sheet that the text may name. */
export interface Named {
  name: string;
  /** One for each way of attacking with it, and none if it is no attack. */
  strikes: Strike[];
  /** Whether "makes two attacks" can mean this one. */
  isUsual: boolean;
  /** Whether it does damage that a routine cannot hold, as by a saving throw. */
  hurts: boolean;
}

/**
 * N a number, T "twice", A "attacks", M "melee", R "ranged", W a weapon, F another feature, U "uses",
 * & "and" or a comma, | "or", : a colon or a dash, ? anything else.
 */
interface Token {
  symbol: string;
  count?: number;
  named?: Named;
}

/** The same for a word and its plural: "claws" and "claw", "hooves" and "hoof". */
const stem = (word: string) => word.replace(/ves$/, "f").replace(/(?<=.)[es]+$/, "");

const WORDS = {
  ...{ A: "attack", M: "melee", R: "ranged", U: "use", "&": "and plus ,", "|": "or", ":": ": - – —" },
  "": "make can it he she they his her their the with to either using then also of weapon other times",
};
/** By stem. A word that changes nothing has no symbol. */
const SYMBOLS = new Map(
  Object.entries(WORDS).flatMap(([symbol, words]) => words.split(" ").map((word) => [stem(word), symbol])),
);
const TIMES = ["once", "twice", "thrice"];

const wordsIn = (text: string) =>
  text.toLowerCase().match(/\d+d\d+|[\p{L}\d]+(?:['’-]\p{L}+)*|[,:–—-]/gu) ?? [];

/** "Bite (Wolf Form Only)" is "bite" in the text, "+1 Longsword" is "longsword", and "Claw Attack" is "claw". */
const keyOf = (name: string) => wordsIn(name.replace(/\(.*|[+]\d| attack\b/gi, "")).map(stem);

function nameAt(words: string[], at: number, sheet: Named[]): { named: Named; length: number } | undefined {
  const keyed = sheet.map((named) => ({ named, key: keyOf(named.name) })).filter(({ key }) => key.length > 0);
  const whole = keyed.filter(({ key }) => key.every((word, i) => words[at + i] === word));
  const found = bestOf(whole, ({ key, named }) => key.length + Math.sign(named.strikes.length) / 2);
  if (found) return { named: found.named, length: found.key.length };
  // A weapon may be called by its last word alone, as "spikes" for Tail Spike.
  const [short, another] = keyed.filter(
    ({ key, named }) => named.strikes.length > 0 && key.at(-1) === words[at],
  );
  return short && !another && !SYMBOLS.has(words[at]!) ? { named: short.named, length: 1 } : undefined;
}

function tokensOf(clause: string, sheet: Named[]): Token[] {
  const plain = wordsIn(clause);
  const words = plain.map(stem);
  const tokens: Token[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = plain[at]!;
    const name = nameAt(words, at, sheet);
    const count = /^an?$/.test(word) ? 1 : countIn(word);
    const symbol = SYMBOLS.get(words[at]!) ?? "?";
    if (name) {
      tokens.push({ symbol: name.named.strikes.length ? "W" : "F", named: name.named });
      at += name.length - 1;
    } else if (count) tokens.push({ symbol: "N", count });
    else if (/^\d+d\d+$/.test(word))
      tokens.push({ symbol }, { symbol: "N", count: Math.floor(roughMean(word)) });
    else if (TIMES.includes(word)) tokens.push({ symbol: "T", count: TIMES.indexOf(word) + 1 });
    else if (symbol) tokens.push({ symbol });
  }
  return tokens;
}

/** So many attacks, each with any one of these. With none named, any usual attack will do. */
interface Slot {
  count: number;
  choices: Named[];
  range: string | undefined;
}

const LIST = "[WF](?:[&|]*[WF])*";
const HEADING = /^N[MR]?A[:&](?=N)/;
const GROUP = new RegExp(
  `^(?:U${LIST}T?|A?[NT][MR]?A?&?(?:[MR]A?(?!N))?(?:${LIST})?A?(?:[&|]+A?${LIST}A?)*)`,
);

/** The ways of attacking that one clause offers. */
function optionsIn(all: Token[]): { options: Slot[][]; isSure: boolean } {
  const tokens = all.filter(({ symbol }) => symbol !== "?");
  const symbols = tokens.map(({ symbol }) => symbol).join("");
  let isSure = tokens.length === all.length;
  let heading: Slot | undefined;
  const options: { slots: Slot[]; total: number | undefined }[] = [];
  let isNew = true;
  for (let at = 0; at < symbols.length;) {
    const rest = symbols.slice(at);
    const head = HEADING.exec(rest)?.[0];
    const found = head ?? GROUP.exec(rest)?.[0];
    const part = tokens.slice(at, at + (found?.length ?? 1));
    at += part.length;
    if (!found) {
      if (rest[0] === "|") isNew = true;
      else if (!"&:".includes(rest[0]!)) isSure = false;
      continue;
    }
    const slot: Slot = {
      count: part.find(({ count }) => count)?.count ?? 1,
      choices: part.flatMap(({ named }) => named ?? []),
      range: /[MR]/.exec(found)?.[0],
    };
    if (head) {
      heading = slot;
      continue;
    }
    // An alternative that says "attacks" again stands outside the heading before it.
    if (isNew && options.length > 0 && /[AU]/.test(found) && heading?.count === options.at(-1)!.total)
      heading = undefined;
    if (isNew) options.push({ slots: [], total: heading?.count });
    isNew = false;
    // "Two attacks with its bite and claws" may be one of each, or any two.
    if (/W&W/.test(found) && !found.includes("|")) isSure = false;
    options.at(-1)!.slots.push({ ...slot, range: slot.range ?? heading?.range });
  }
  for (const { slots, total } of options)
    if (total && total !== sum(slots.map(({ count }) => count))) isSure = false;
  return { options: options.map(({ slots }) => slots), isSure };
}

/** Sentences that offer a swap or restrict the targets. The plain routine stands without them. */
const ASIDE = /\b(?:replace|in place of|instead of|can['’]t make both)|^(?:melee|ranged):/i;
const CONDITION = /\bif\b(?! (?:it can|available|able|possible)\b)/i;

/** One sentence without its subject, and without the phrases that change nothing. */
const tidied = (sentence: string) =>
  sentence
    .replace(
      /, each of which .*|,? \(?if (?:it can|available|able|possible)\b\)?,?|\bcan attack like an? \w+ or\b/gi,
      " ",
    )
    .replace(/,? (?:and|then) (?:it )?(?:casts one spell|can use spellcasting\b.*)/i, "")
    .replace(/^.*?(?=\b(?:makes?|uses?|attacks (?:once|twice|\w+ times)|(?:two|three) attacks)\b)/i, "");

function filled(slots: Slot[], sheet: Named[], inMelee: boolean, limit: (named: Named) => number) {
  const strikes: Strike[] = [];
  const used: Named[] = [];
  let isWhole = true;
  for (const { count, choices, range } of slots) {
    if (choices.length > 0 && choices.every((named) => named.strikes.length === 0)) continue;
    const open = (choices.length ? choices : sheet.filter(({ isUsual }) => isUsual))
      .flatMap((named) => named.strikes.map((strike) => ({ named, strike })))
      .filter(({ strike }) => isMelee(strike) === inMelee && range !== (inMelee ? "R" : "M"));
    for (const offered of repeated(count, [open])) {
      const left = offered.filter(({ named }) => used.filter((one) => one === named).length < limit(named));
      const best = bestOf(left, ({ strike }) => worthOf(strike));
      if (!best) isWhole = false;
      else {
        strikes.push(best.strike);
        used.push(best.named);
      }
    }
  }
  return { strikes, isWhole };
}

/** Every routine that the text allows, in melee and at range, each with the best weapons that it may use. */
export function readMultiattack(text: string, sheet: Named[]): { routines: Strike[][]; isSure: boolean } {
  const options: Slot[][] = [];
  const onlyOnce: Named[] = [];
  let isSure = true;
  let eachDiffers = false;
  for (const sentence of sentencesIn(text)) {
    // A shapechanger's other forms have been read already.
    if (/can attack like an? \w+(?: or an? \w+)?\.?$/i.test(sentence)) continue;
    const [main = "", limited = ""] = tidied(sentence).split(/,? only one of which (?:can|may) be/i);
    if (ASIDE.test(main) || (ASIDE.test(sentence) && !/\bmakes\b/i.test(sentence))) continue;
    onlyOnce.push(...tokensOf(limited, sheet).flatMap(({ named }) => named ?? []));
    const distinct = main.replace(/,? each (?:one )?with a different weapon/i, "");
    eachDiffers ||= distinct !== main;
    // An alternative that needs a condition is left out. An addition that needs one is counted. Both are unsure.
    const isConditional = CONDITION.test(sentence);
    const clause = distinct.replace(/,? or [^,]*\bif\b.*/i, "");
    const read = optionsIn(
      tokensOf(
        clause
          .replace(/\band\b(?=[^,]*\bin any combination)(?![^,]*\battacks\b)/i, "or")
          .replace(/\bin any combination/i, ""),
        sheet,
      ),
    );
    isSure &&= read.isSure && !isConditional;
    const isAlternative = /^(?:alternatively|or\b|in \w+(?: or \w+)? form)/i.test(sentence);
    if (isAlternative || options.length === 0) options.push(...read.options);
    else for (const option of options) option.push(...(read.options[0] ?? []));
  }
  const limit = (named: Named) => (eachDiffers || onlyOnce.includes(named) ? 1 : Infinity);
  const routines = options.flatMap((slots) => {
    const [melee, ranged] = [filled(slots, sheet, true, limit), filled(slots, sheet, false, limit)];
    // A routine is all in melee or all at range, so one that mixes them loses some attacks.
    if (!melee.isWhole && !ranged.isWhole) isSure = false;
    if (
      slots.some(
        ({ choices }) =>
          choices.length > 0 &&
          choices.every((one) => !one.strikes.length) &&
          choices.some(({ hurts }) => hurts),
      )
    )
      isSure = false;
    return [melee.strikes, ranged.strikes].filter(({ length }) => length > 0);
  });
  return { routines, isSure: isSure && routines.length > 0 };
}
