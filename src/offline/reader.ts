import { spellOut } from "../common/text.js";
import { isTypoOf } from "../search/terms.js";
import type { Vocabulary } from "./domain.js";

/** Turns text into words and concepts. Tense is kept: "book" asks for what "booked" asks about. */
export interface Reader {
  /** For examples, which are spelled right. It learns their words. */
  study(texts: readonly string[]): string[][];
  /** For what people type. A word that is one slip from a familiar one is read as that. */
  read(text: string): string[];
  /** Whether a term is a concept, or a word that it has studied. */
  knows(term: string): boolean;
}

interface Phrase {
  concept?: string;
  longer?: Map<string, Phrase>;
}

const NUMERIC_DATE =
  /\b(\d{4}-\d\d?(-\d\d?)?|\d\d?[/.]\d\d?[/.]\d{2,4}|\d\d?\/\d\d?|\d\d?(st|nd|rd|th))\b/g;
const SPACED_OPERATOR = /(?<=[\d)]) [-/] (?=[\d(])/g;
const FIGURE = /\d+([.,]\d+)*/g;
const PLURAL = /(?<=[a-z]{2}[^\Wsiu])(?<!\bdoe)s\b|'s\b/g;
const WORD = /[a-zA-Z\u00c0-\u1fff\u3040-\ud7ff]+|[+*×÷%]/g;

/** One line of words for each text. They go through each pattern together, which is much faster. */
function wordsOf(texts: readonly string[]): string[][] {
  return spellOut(texts.join("\0"))
    .replace(PLURAL, "")
    .replace(SPACED_OPERATOR, " ÷ ")
    .replace(NUMERIC_DATE, " DATE ")
    .replace(FIGURE, " NUM ")
    .split("\0")
    .map((line) => line.match(WORD) ?? []);
}

export function createReader(vocabulary: Vocabulary): Reader {
  const familiar = new Set<string>();
  const phrases: Phrase = {};
  for (const [concept, list] of Object.entries(vocabulary)) {
    for (const words of wordsOf(list.split(","))) {
      let phrase = phrases;
      for (const word of words) {
        familiar.add(word);
        const longer = (phrase.longer ??= new Map<string, Phrase>());
        phrase = longer.get(word) ?? {};
        longer.set(word, phrase);
      }
      phrase.concept = concept;
    }
  }

  function mend(word: string): string {
    if (familiar.has(word)) return word;
    for (const known of familiar) if (isTypoOf(word, known)) return known;
    return word;
  }

  /** The longest phrase wins, and a concept said twice running counts once. */
  function toConcepts(words: readonly string[]): string[] {
    const terms: string[] = [];
    for (let start = 0; start < words.length;) {
      let term = words[start];
      let end = start + 1;
      let phrase: Phrase | undefined = phrases;
      for (let at = start; (phrase = phrase.longer?.get(words[at] ?? "")); at++) {
        if (phrase.concept === undefined) continue;
        term = phrase.concept;
        end = at + 1;
      }
      if (term && term !== terms.at(-1)) terms.push(term);
      start = end;
    }
    return terms;
  }

  return {
    study: (texts) =>
      wordsOf(texts).map((words) => {
        for (const word of words) familiar.add(word);
        return toConcepts(words);
      }),
    knows: (term) => familiar.has(term) || Object.hasOwn(vocabulary, term),
    read: (text) => toConcepts(wordsOf([text]).flat().map(mend)),
  };
}
