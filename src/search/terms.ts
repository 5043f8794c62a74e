import { stemmer } from "stemmer";

const MOST_REMEMBERED = 50_000;
const LONGEST_REMEMBERED = 30;

// Grammar and politeness only. Published lists also drop words such as "off", "out" and "back".
const STOP_WORDS = new Set(
  `a about also am an and any anyone anything are as at be because been being both but by can cannot
  could did do does doing each for from had has have having he hello her here hers hey hi him his
  how i if in into is it its itself just kindly let may me might mine much must my myself no nor not
  of ok okay on onto or other our ours please really shall she should so some something such than
  thank thanks that the their theirs them then there these they this those through to too upon us
  very was we were what when where whether which while who whom whose why will with would you your
  yours yourself`.split(/\s+/),
);

/** Lower-case words without accents or contractions. camelCase and snake_case names are split. */
export function words(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ")
    .toLowerCase()
    .replace(/\b(?:ca|wo|sha)n['’]t\b|n['’]t\b/g, " not")
    .replace(/(?<=\p{L})['’](?:s|m|d|re|ve|ll)\b/gu, "");
  // Chinese and Japanese are written without spaces, so there each character is a word.
  return (
    plain.match(
      /[\p{sc=Han}\p{sc=Hiragana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}])[\p{L}\p{M}])+|\p{N}+/gu,
    ) ?? []
  );
}

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

// Porter's rules take "bonus" for a plural, and so part it from "bonuses".
export const stem = remembered((word) => stemmer(word).replace(/(?<=..u)s$/, ""));

/** Keeps what `read` makes of each word. Reading the same words again would be most of indexing. */
export function remembered<T>(read: (word: string) => T): (word: string) => T {
  const known = new Map<string, T>();
  return (word) => {
    let value = known.get(word);
    if (value !== undefined) return value;
    if (known.size === MOST_REMEMBERED) known.clear();
    value = read(word);
    if (word.length <= LONGEST_REMEMBERED) known.set(word, value);
    return value;
  };
}

/** What a text is searched by: the stems of its words, in order, without stop words. */
export function terms(text: string): string[] {
  return words(text)
    .filter((word) => !isStopWord(word))
    .map(stem);
}

const SHORTEST = 4;
/** Below this length, a changed or added letter too often makes another word: "lease", "wager". */
const LONG = 7;

/** Whether `typed` is `word` with one slip of the fingers after the first letter. */
export function isTypoOf(typed: string, word: string): boolean {
  const extra = typed.length - word.length;
  if (typed.length < SHORTEST || Math.abs(extra) > 1 || typed[0] !== word[0] || typed === word)
    return false;
  let at = 1;
  while (typed[at] === word[at]) at++;
  if (extra < 0) return typed.slice(at) === word.slice(at + 1);
  const long = word.length >= LONG;
  if (extra > 0)
    return typed.slice(at + 1) === word.slice(at) && (long || typed[at] === word[at - 1]);
  const swapped = typed[at] === word[at + 1] && typed[at + 1] === word[at];
  const rest = swapped ? at + 2 : at + 1;
  return (swapped || long) && typed.slice(rest) === word.slice(rest);
}
