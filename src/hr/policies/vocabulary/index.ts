import { distance } from "fastest-levenshtein";
import { once } from "../../../runtime/once.js";
import { stem, words } from "../../../text/terms.js";
import { EVERYDAY } from "./everyday.js";
import { TIME_AND_LEAVE } from "./leave.js";
import { PAY_AND_BENEFITS } from "./pay.js";
import { CONDUCT, EMPLOYMENT, WORKPLACE } from "./work.js";

/** A phrase of the vocabulary, and the concept that it stands for. */
export interface Phrase {
  /** How each of its words must begin. */
  beginnings: string[];
  /** Written as a term that no text can hold. */
  concept: string;
  near: string[];
  yieldsTo: string[];
  isCue: boolean;
  incidental: boolean;
}

const CONCEPTS = [
  ...TIME_AND_LEAVE,
  ...PAY_AND_BENEFITS,
  ...EMPLOYMENT,
  ...CONDUCT,
  ...WORKPLACE,
  ...EVERYDAY,
];
const SHORTEST_RESPELLED = 7;
const DETERMINERS = new Set("a an the my our your his her their".split(" "));

const phrasesByFirstStem = once(() => {
  const phrases = new Map<string, (Phrase & { stems: string[] })[]>();
  for (const { names, cues, near = [], yieldsTo = [], incidental = false } of CONCEPTS) {
    const listed = names.split(",");
    for (const [position, text] of [...listed, ...(cues?.split(",") ?? [])].entries()) {
      const said = phraseWords(text);
      const stems = said.map(stem);
      const beginnings = said.map((word) => word.replace(/[ey]$/, ""));
      const phrase = {
        stems,
        beginnings,
        concept: asTerm(listed[0]!),
        near: near.map(asTerm),
        yieldsTo: yieldsTo.map(asTerm),
        isCue: position >= listed.length,
        incidental,
      };
      phrases.set(stems[0]!, [...(phrases.get(stems[0]!) ?? []), phrase]);
    }
  }
  return phrases;
});

function asTerm(concept: string): string {
  return `#${concept}`;
}

const spellings = once(() => [...new Set(CONCEPTS.flatMap(({ names }) => words(names)))]);

/** The vocabulary's word for a slip such as "bereavment". A short word is too near to too many. */
export function respell(word: string): string {
  if (word.length < SHORTEST_RESPELLED || phrasesByFirstStem().has(stem(word))) return word;
  const slips = word.length > 8 ? 2 : 1;
  const isMeant = (known: string): boolean =>
    known[0] === word[0] && known.at(-1) === word.at(-1) && distance(known, word) <= slips;
  return spellings().find(isMeant) ?? word;
}

/** Without determiners, so that "hand in my notice" is "hand in notice". */
export function phraseWords(text: string): string[] {
  return words(text).filter((word) => !DETERMINERS.has(word));
}

/** For each word, the phrases that start at it. */
export function phrasesIn(said: readonly string[]): Phrase[][] {
  const stems = said.map(stem);
  return stems.map((first, start) =>
    (phrasesByFirstStem().get(first) ?? []).filter((phrase) =>
      phrase.stems.every(
        (wanted, at) =>
          stems[start + at] === wanted && said[start + at]!.startsWith(phrase.beginnings[at]!),
      ),
    ),
  );
}
