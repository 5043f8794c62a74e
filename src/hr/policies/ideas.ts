import { isStopWord, stem } from "../../search/terms.js";
import { type Meaning, phrasesIn, phraseWords, respell, situationsIn } from "./vocabulary.js";

/** One thing that a question mentions: in its own words, and as the concepts that they may mean. */
export interface Idea {
  terms: string[];
  concepts: string[];
  near: string[];
  /** A question is about the topics that it names or hints at. The rest is detail. */
  kind: "named" | "hinted" | "detail";
}

// How questions are put, whatever they are about.
const FILLER = new Set(
  `policy policies rule rules handbook company firm employer employee employees staff guideline
  guidelines allowed allow able entitled eligible possible get gets getting got give gives given take
  takes taking need needs want wants like know tell see say says explain find go going come happen
  happens offer offers provide provides many long often quite still ever even actually exactly supposed
  someone somebody way kind sort thing things details information info question regarding up out all
  one every work works here today yesterday tomorrow next now tonight think stuff fine st nd rd th`.split(
    /\s+/,
  ),
);

const AMOUNT =
  /(\d|\b(one|two|three|four|five|six|eight|ten|twelve))[\s)-]*(\p{L}+ )?(hour|day|week|month|%)|(\p{Sc}|\b(rs|inr|usd|gbp|eur)\b)[. ]*\d/iu;

export function asksForAmount(question: string): boolean {
  return /\bhow (much|many|long|big)\b|\b(amount|limit|maximum|entitle\w*|allowance|quota)\b/i.test(
    question,
  );
}

/** The term for a concept that is named in the same sentence as a length of time or a sum. */
export function withAmount(concept: string): string {
  return `${concept}=`;
}

/** What a policy's text is found by: its terms, and the concepts that it names. */
export function policyTerms(text: string): string[] {
  const sentences = text.replace(/https?:\S+/g, "").split(/(?<=[.!?])\s+(?=\p{Lu})|\n\n/u);
  const found: string[] = [];
  for (const sentence of sentences) {
    const said = phraseWords(sentence);
    for (const word of said) if (!isStopWord(word)) found.push(stem(word));
    const names: Meaning[] = [];
    const concepts: string[] = [];
    for (const phrases of phrasesIn(said)) {
      const here = concepts.length;
      for (const phrase of phrases) {
        if (phrase.isCue) continue;
        names.push(phrase);
        if (!concepts.includes(phrase.concept, here)) concepts.push(phrase.concept);
      }
    }
    found.push(...concepts);
    if (concepts.length === 0 || !AMOUNT.test(sentence)) continue;
    const measured = names.filter(
      ({ yieldsTo }) => !yieldsTo.some((other) => concepts.includes(other)),
    );
    found.push(...conceptsOf(measured).map(withAmount));
  }
  return found;
}

/** Reads a question from left to right, taking the longest known phrase at each step. */
export function ideasIn(question: string, isKnown: (term: string) => boolean): Idea[] {
  const said = phraseWords(question).map((word) =>
    isKnown(stem(word)) || FILLER.has(word) ? word : respell(word),
  );
  const starting = phrasesIn(said);
  const ideas = new Map<string, Idea>();
  for (let start = 0; start < said.length;) {
    const length = Math.max(1, ...starting[start]!.map((phrase) => phrase.length));
    const phrases = starting[start]!.filter((phrase) => phrase.length === length);
    const own = said
      .slice(start, start + length)
      .filter((word) => !isStopWord(word) && !FILLER.has(word));
    const idea = ideaOf(own, phrases);
    if (own.length + phrases.length > 0) ideas.set(JSON.stringify(idea), idea);
    start += length;
  }
  const mentioned = [...ideas.values()].flatMap(({ concepts }) => concepts);
  const implied = situationsIn(said).filter(({ concept }) => !mentioned.includes(concept));
  return [...ideas.values(), ...implied.map((meaning) => ideaOf([], [meaning]))];
}

function ideaOf(own: readonly string[], meanings: readonly Meaning[]): Idea {
  return {
    terms: own.map(stem),
    concepts: conceptsOf(meanings),
    near: meanings.flatMap(({ near }) => near),
    kind: kindOf(meanings),
  };
}

function conceptsOf(phrases: readonly Meaning[]): string[] {
  return [...new Set(phrases.map(({ concept }) => concept))];
}

function kindOf(phrases: readonly Meaning[]): Idea["kind"] {
  const topics = phrases.filter(({ incidental }) => !incidental);
  if (topics.length === 0) return "detail";
  return topics.every(({ isCue }) => isCue) ? "hinted" : "named";
}
