import { spellOut } from "../../../common/text.js";
import { isStopWord, stem } from "../../../search/terms.js";
import {
  isLight,
  type Meaning,
  phrasesIn,
  phraseWords,
  respell,
  situationsIn,
} from "./vocabulary.js";

/** One thing that a question mentions: in its own words, and as the concepts that they may mean. */
export interface Idea {
  /** The same for two mentions of one thing. */
  key: string;
  /** As it was said, with its stop words. */
  words: string[];
  terms: string[];
  concepts: string[];
  near: string[];
  /** A question is about the topics that it names or hints at. The rest is detail, or everyday words. */
  kind: "named" | "hinted" | "detail" | "light";
}

/** A detail is often no part of the answer: a name, a place, a reason. */
export const IMPORTANCE = { named: 1, hinted: 1, detail: 0.7, light: 0.25 };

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

/** "Leave" or "time off" alone says little: which kind is meant depends on the rest. */
const VAGUE = "#leave";
const VAGUE_TERMS = new Set(["leave", "time", "day", "week", "month", "off", "away"].map(stem));

/** Whether a question can be about this alone. */
export function isTopic({ kind, concepts, terms }: Idea): boolean {
  return (
    (kind === "named" || kind === "hinted") &&
    concepts.length > 0 &&
    !(concepts.includes(VAGUE) && terms.every((term) => VAGUE_TERMS.has(term)))
  );
}

/** The term for a concept that a text only hints at. */
export function hintAt(concept: string): string {
  return `${concept}?`;
}

/** What a policy's text is found by: its terms, and the concepts that it names. */
export function policyTerms(text: string): string[] {
  const said = phraseWords(text.replace(/https?:\S+/g, ""));
  const found = said.filter((word) => !isStopWord(word)).map(stem);
  for (const phrases of phrasesIn(said))
    if (phrases.length > 0)
      found.push(
        ...new Set(phrases.map(({ concept, isCue }) => (isCue ? hintAt(concept) : concept))),
      );
  return found;
}

/** Reads a question from left to right, taking the longest known phrase at each step. */
export function ideasIn(question: string, isKnown: (term: string) => boolean): Idea[] {
  const said = phraseWords(spellOut(question)).map((word) =>
    isKnown(stem(word)) || FILLER.has(word) ? word : respell(word),
  );
  const starting = phrasesIn(said);
  const ideas = new Map<string, Idea>();
  for (let start = 0; start < said.length;) {
    const length = Math.max(1, ...starting[start]!.map((phrase) => phrase.length));
    const phrases = starting[start]!.filter((phrase) => phrase.length === length);
    const idea = ideaOf(said.slice(start, start + length), phrases);
    if (idea.key) ideas.set(idea.key, idea);
    start += length;
  }
  const mentioned = [...ideas.values()].flatMap(({ concepts }) => concepts);
  const implied = situationsIn(said).filter(({ concept }) => !mentioned.includes(concept));
  return [...ideas.values(), ...implied.map((meaning) => ideaOf([], [meaning]))];
}

function ideaOf(words: string[], meanings: readonly Meaning[]): Idea {
  const terms = words.filter((word) => !isStopWord(word) && !FILLER.has(word)).map(stem);
  const concepts = conceptsOf(meanings);
  return {
    key: [...terms, ...concepts].join(" "),
    words,
    terms,
    concepts,
    near: meanings.flatMap(({ near }) => near),
    kind: kindOf(words, meanings),
  };
}

function conceptsOf(phrases: readonly Meaning[]): string[] {
  return [...new Set(phrases.map(({ concept }) => concept))];
}

function kindOf(words: readonly string[], phrases: readonly Meaning[]): Idea["kind"] {
  const topics = phrases.filter(({ incidental }) => !incidental);
  if (topics.length === 0) return words.every(isLight) ? "light" : "detail";
  return topics.every(({ isCue }) => isCue) ? "hinted" : "named";
}
