import { pacedMap } from "../../common/async.js";
import { Corpus, createTextIndex, highest, type TextIndex } from "../../search/text-index.js";
import { asksForAmount, type Idea, ideasIn, policyTerms, withAmount } from "./ideas.js";
import type { Passage } from "./policy.js";

/** A passage, with its document's title and country. */
interface Entry extends Passage {
  source: string;
  title: string;
  country: string | null;
  /** What stands for it in the embeddings. */
  readonly embedded: readonly string[];
}

/** The passages of one country, or those for everyone, as read for searching. */
export interface Shelf {
  entries: readonly Entry[];
  passages: Corpus;
  paragraphs: Corpus;
  /** How many paragraphs each passage has. */
  paragraphCounts: readonly number[];
}

const CANDIDATES = 20;
const OWN_COUNTRY_BOOST = 1.15;
/** A passage that has a question's ideas in one paragraph beats one that has them scattered. */
const BEST_PARAGRAPH = 0.7;
const PASSAGE_WEIGHT = { heading: 3, context: 1, text: 1 };
const PARAGRAPH_WEIGHT = { heading: 0.5, text: 1 };

export async function shelve(entries: readonly Entry[]): Promise<Shelf> {
  const [passages, paragraphs] = [new Corpus(), new Corpus()];
  const paragraphCounts = await pacedMap(entries, ({ title, headings, text }) => {
    const heading = policyTerms(headings.at(-1) ?? "");
    const context = policyTerms([title, ...headings.slice(0, -1)].join(". "));
    const parts = text.split(/\n+/).map(policyTerms);
    passages.add([heading, context, ([] as string[]).concat(...parts)]);
    for (const terms of parts) paragraphs.add([heading, terms]);
    return parts.length;
  });
  return { entries, passages, paragraphs, paragraphCounts };
}

/** Scores each passage by words and concepts. It gives undefined when none answers the question. */
export function wordScorer(
  shelves: readonly Shelf[],
): (question: string) => Promise<Float32Array | undefined> {
  const passages = createTextIndex(
    shelves.map((shelf) => shelf.passages),
    Object.values(PASSAGE_WEIGHT),
  );
  const paragraphs = createTextIndex(
    shelves.map((shelf) => shelf.paragraphs),
    Object.values(PARAGRAPH_WEIGHT),
  );

  return async (question) => {
    const ideas = ideasIn(question, passages.has);
    const wantsAmount = asksForAmount(question);
    const scores = new Float32Array(passages.size);
    const matches = await pacedMap(ideas, (idea) =>
      addTo(scores, matchIdea(passages, idea, wantsAmount)),
    );
    if (!isAnswered(highest(scores, CANDIDATES), matches)) return undefined;

    const byParagraph = new Float32Array(paragraphs.size);
    await pacedMap(
      ideas,
      (idea) => void addTo(byParagraph, matchIdea(paragraphs, idea, wantsAmount)),
    );
    let [passage, paragraph] = [0, 0];
    for (const { entries, paragraphCounts } of shelves) {
      const boost = entries[0]?.country ? OWN_COUNTRY_BOOST : 1;
      for (const count of paragraphCounts) {
        let best = 0;
        for (const end = paragraph + count; paragraph < end; paragraph++)
          best = Math.max(best, byParagraph[paragraph]!);
        scores[passage] = (scores[passage]! + BEST_PARAGRAPH * best) * boost;
        passage++;
      }
    }
    return scores;
  };
}

interface Match {
  kind: Idea["kind"];
  /** For each indexed text. One that dwells on the idea scores about its `rarity`. */
  scores: Float32Array;
  rarity: number;
  /** Whether no text has the idea at all. */
  isAbsent: boolean;
}

/** A detail is often no part of the answer: a name, a place, a reason. */
const WEIGHT = { named: 1, hinted: 1, detail: 0.7 };
/** A topic that the handbook never names is the surest sign that it has no answer. */
const WEIGHT_IF_ABSENT = { named: 3, hinted: 2, detail: 0.5 };
/** Of two passages on a concept, the one in the asker's own words is a little better. */
const OWN_WORDS = 0.4;
const NEAR_CONCEPT = 0.25;
const AMOUNT = { asked: 0.7, unasked: 0.2 };
/** Telling more of one's story must not raise the bar much, so each further idea counts for less. */
const FURTHER_IDEA = 0.3;
const LEAST_COVERAGE = 0.47;

function matchIdea(index: TextIndex, idea: Idea, wantsAmount: boolean): Match {
  const { terms, concepts, near, kind } = idea;
  const byConcept = new Float32Array(index.size);
  const add = (concept: string, share: number): void => {
    index.score(concept, share, byConcept);
    index.score(withAmount(concept), share * AMOUNT[wantsAmount ? "asked" : "unasked"], byConcept);
  };
  for (const concept of concepts) add(concept, 1 / Math.sqrt(concepts.length));
  for (const concept of near) add(concept, NEAR_CONCEPT);

  const byWords = new Float32Array(index.size);
  for (const term of terms)
    index.score(term, (concepts.length > 0 ? OWN_WORDS : 1) / terms.length, byWords);
  // Apart from its phrase a word misleads, and so does a name's stem: "several" is not "severance".
  const wordSuffices = kind !== "named" && terms.length === 1;
  const scores = byConcept;
  let isAbsent = true;
  for (let at = 0; at < scores.length; at++) {
    if (scores[at] || wordSuffices) scores[at] = WEIGHT[kind] * (scores[at]! + byWords[at]!);
    if (scores[at]) isAbsent = false;
  }

  const rarity = Math.min(...(concepts.length > 0 ? concepts : terms).map(index.rarity));
  return { kind, scores, rarity, isAbsent };
}

/** Adds a match to each text's score for the whole question. */
function addTo(total: Float32Array, match: Match): Match {
  for (let at = 0; at < total.length; at++) total[at]! += match.scores[at]!;
  return match;
}

/** Whether any of the passages is about enough of a question to be shown as its answer. */
function isAnswered(passages: readonly number[], matches: readonly Match[]): boolean {
  const hasTopic = matches.some(({ kind, isAbsent }) => kind === "named" && !isAbsent);
  const importances = matches.map(({ kind, rarity, isAbsent }) => {
    // Beside a topic that the handbook has, a hint at one that it lacks was likely misread.
    const taken = isAbsent && hasTopic && kind === "hinted" ? "detail" : kind;
    return rarity * (isAbsent ? WEIGHT_IF_ABSENT : WEIGHT)[taken];
  });
  const asked = importances
    .toSorted((a, b) => b - a)
    .reduce((sum, importance, place) => sum + importance * FURTHER_IDEA ** place, 0);
  const coveredBy = (passage: number): number =>
    matches.reduce((sum, { scores }, at) => sum + Math.min(scores[passage]!, importances[at]!), 0);
  return passages.some((passage) => coveredBy(passage) >= LEAST_COVERAGE * asked);
}
