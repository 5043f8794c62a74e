import { MONTHS, WEEKDAYS } from "../../common/dates.js";
import { spellOut } from "../../common/text.js";
import { stem, words } from "../../search/terms.js";

/** A text as numbers: the id of each feature that it has, and how much that counts. */
export interface Features {
  ids: Uint32Array;
  values: Float32Array;
}

const CHARACTER_GRAMS = [3, 4, 5];
/** Words this far apart still form a pair, so that "my … leave" is seen around any adjective. */
const PAIR_REACH = 4;
/** Up to this many words, a message's length says something of what it is. */
const SHORT = 7;

/** A capital letter within a sentence, with the words on each side. */
const NAME =
  /([a-z]+) (?!Jan|Feb|Mar(?:ch)?\b|Apr|May\b|Ju[nl]|Aug|Sep|Oct|Nov|Dec|\w+day|Mon\b|Tues?\b|Wed\b|Thu|Fri\b)[A-Z][a-z]+(?: [A-Z][a-z]+)?(?=(['’]s| [a-z]+)?)/g;

const spellings = (names: readonly string[], kind: string): [string, string][] =>
  names.flatMap((name) => [name, name.slice(0, 3)]).map((name) => [name.toLowerCase(), kind]);

/** Which month or weekday it is says nothing of what is wanted. "May" is mostly a verb. */
const KINDS = new Map(
  [...spellings(MONTHS, "#month"), ...spellings(WEEKDAYS, "#day")].filter(
    ([name]) => name !== "may",
  ),
);

function tokenOf(word: string): string {
  if (/^\d/.test(word)) return /^20\d\d$/.test(word) ? "#year" : word.length > 2 ? "#sum" : "#";
  return KINDS.get(word) ?? word;
}

/** Words, pairs of words, and runs of letters, which survive typos and other languages. */
export function featuresOf(text: string): Features {
  const tokens = words(spellOut(text)).map(tokenOf);
  const stems = ["^", ...tokens.map(stem), "$"];
  const byWord = new Set([`length ${Math.min(tokens.length, SHORT)}`]);
  if (text.includes(":")) byWord.add(":");
  const byPair = new Set<string>();
  stems.forEach((word, at) => {
    byWord.add(word);
    stems
      .slice(at + 1, at + 1 + PAIR_REACH)
      .forEach((later, gap) =>
        gap ? byPair.add(`${word} … ${later}`) : byWord.add(`${word} ${later}`),
      );
  });
  // Whoever it is, a name means that the message is about someone else.
  for (const [, before = "", after = ""] of text.matchAll(NAME))
    for (const feature of ["#name", `${before} #name`, `#name ${after}`])
      byWord.add(feature.toLowerCase());
  const byLetters = new Set<string>();
  for (const token of tokens.filter((token) => !token.startsWith("#"))) {
    const marked = `<${token}>`;
    for (const size of CHARACTER_GRAMS)
      for (let at = 0; at + size <= marked.length; at++)
        byLetters.add(`~${marked.slice(at, at + size)}`);
  }
  // Each kind has unit length, so that a long message speaks no louder than a short one.
  const kinds = [byWord, byPair, byLetters].map((kind) => [...kind]);
  return {
    ids: Uint32Array.from(kinds.flat(), hash),
    values: Float32Array.from(kinds.flatMap((kind) => kind.map(() => kind.length ** -0.5))),
  };
}

/** FNV-1a. The model stores these in place of the features' text. */
function hash(feature: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < feature.length; at++)
    value = Math.imul(value ^ feature.charCodeAt(at), 0x01000193);
  return value >>> 0;
}
