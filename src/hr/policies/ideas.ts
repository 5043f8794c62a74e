import { stemmer } from "stemmer";
import { once } from "../../runtime/once.js";
import { isStopWord, terms, words } from "../../text/terms.js";
import { TIME_AND_LEAVE } from "./vocabulary-leave.js";
import { PAY_AND_BENEFITS } from "./vocabulary-pay.js";
import { CONDUCT, EMPLOYMENT, WORKPLACE } from "./vocabulary-work.js";

/** One thing that a question mentions: in its own words, and as the concepts that they may mean. */
export interface Idea {
  terms: string[];
  concepts: string[];
}

/** From a phrase's stems to its concepts, each written as a term that no text can hold. */
type Phrases = Map<string, string[]>;

const LONGEST_PHRASE = 5;
const DETERMINERS = new Set("a an the my our your his her their".split(" "));

// How questions are put, whatever they are about.
const FILLER = new Set(
  `policy policies rule rules handbook company employer employee employees staff guideline guidelines
  allowed allow able entitled eligible possible get gets getting got give gives given take takes taking
  need needs want wants like know tell say says explain find go going happen happens offer offers
  provide provides many long often quite still ever even actually exactly supposed someone somebody
  way kind sort thing things details information info question regarding up out all one every
  work works`.split(/\s+/),
);

const vocabulary = once(() => {
  const named: Phrases = new Map();
  const asked: Phrases = new Map();
  const concepts = [TIME_AND_LEAVE, PAY_AND_BENEFITS, EMPLOYMENT, CONDUCT, WORKPLACE].flat();
  for (const { names, cues = "" } of concepts) {
    const concept = `#${names.split(",")[0]}`;
    addPhrases(named, names, concept);
    addPhrases(asked, `${names},${cues}`, concept);
  }
  return { named, asked };
});

function addPhrases(phrases: Phrases, list: string, concept: string): void {
  for (const phrase of list.split(",").filter(Boolean)) {
    const key = phraseWords(phrase).map(stemmer).join(" ");
    phrases.set(key, [...new Set(phrases.get(key)).add(concept)]);
  }
}

function phraseWords(text: string): string[] {
  return words(text).filter((word) => !DETERMINERS.has(word));
}

/** The known phrases that begin at `start`, longest first. */
function phrasesAt(
  stems: readonly string[],
  start: number,
  phrases: Phrases,
): { length: number; concepts: string[] }[] {
  const found = [];
  let key = "";
  for (const [offset, stem] of stems.slice(start, start + LONGEST_PHRASE).entries()) {
    key = key ? `${key} ${stem}` : stem;
    const concepts = phrases.get(key);
    if (concepts) found.unshift({ length: offset + 1, concepts });
  }
  return found;
}

/** What a policy's text is found by: its terms, and the concepts that it names. */
export function policyTerms(text: string): string[] {
  const prose = text.replace(/https?:\S+/g, "");
  const stems = phraseWords(prose).map(stemmer);
  const concepts = stems.flatMap((_, start) => [
    ...new Set(phrasesAt(stems, start, vocabulary().named).flatMap((found) => found.concepts)),
  ]);
  return [...terms(prose), ...concepts];
}

export function ideasIn(question: string): Idea[] {
  const said = phraseWords(question);
  const stems = said.map(stemmer);
  const ideas = new Map<string, Idea>();
  for (let start = 0; start < said.length;) {
    const { length = 1, concepts = [] } = phrasesAt(stems, start, vocabulary().asked)[0] ?? {};
    const own = said
      .slice(start, start + length)
      .filter((word) => !isStopWord(word) && !FILLER.has(word))
      .map(stemmer);
    if (own.length + concepts.length > 0)
      ideas.set([own, concepts].join(), { terms: own, concepts });
    start += length;
  }
  return [...ideas.values()];
}
