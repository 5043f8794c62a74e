import type { TextIndex } from "../../text/text-index.js";
import { type Idea, withAmount } from "./ideas.js";

export interface Match {
  /** For each passage. */
  scores: Float32Array;
  /** How much of the question this idea is. */
  importance: number;
  isTopic: boolean;
}

/** A detail is often no part of the answer: a name, a place, a reason. */
const DETAIL = 0.5;
/** Of two passages on a concept, the one in the asker's own words is a little better. */
const OWN_WORDS = 0.4;
const NEAR_CONCEPT = 0.25;
const AMOUNT = { asked: 1, unasked: 0.2 };
/** A topic that the handbook never names is the surest sign that it has no answer. */
const ABSENT_TOPIC = 2;
const LEAST_COVERAGE = { onTopic: 0.3, detailsOnly: 0.5 };

export function matchIdea(index: TextIndex, idea: Idea, wantsAmount: boolean): Match {
  const { terms, concepts, near, kind } = idea;
  const byConcept = new Float32Array(index.size);
  const add = (concept: string, share: number): void => {
    index.score(concept, share, byConcept);
    index.score(withAmount(concept), share * AMOUNT[wantsAmount ? "asked" : "unasked"], byConcept);
  };
  for (const concept of concepts) add(concept, 1 / Math.sqrt(concepts.length));
  for (const concept of near) add(concept, NEAR_CONCEPT);

  const byWords = scoreWhereAll(index, terms, concepts.length > 0 ? OWN_WORDS : 1);
  // A name's stem alone misleads: "several" is not "severance", nor "date" "dating".
  const wordsSuffice = kind !== "named" || terms.length > 1;
  const weight = kind === "detail" ? DETAIL : 1;
  const scores = byConcept.map((score, at) =>
    score > 0 || wordsSuffice ? weight * (score + byWords[at]!) : 0,
  );

  const isAbsent = kind !== "detail" && scores.every((score) => score === 0);
  const rarity = Math.min(...(concepts.length > 0 ? concepts : terms).map(index.rarity));
  return {
    scores,
    isTopic: kind !== "detail",
    importance: rarity * (isAbsent ? ABSENT_TOPIC : weight),
  };
}

/** Whether a passage is about enough of a question to be shown as its answer. */
export function answers(passage: number, matches: readonly Match[]): boolean {
  const met = matches.filter(({ scores }) => scores[passage]);
  const coverage = importanceOf(met) / importanceOf(matches);
  return coverage >= LEAST_COVERAGE[met.some(({ isTopic }) => isTopic) ? "onTopic" : "detailsOnly"];
}

function importanceOf(matches: readonly Match[]): number {
  return matches.reduce((total, { importance }) => total + importance, 0);
}

/** The terms' mean score, in the passages that have them all. */
function scoreWhereAll(index: TextIndex, terms: readonly string[], weight: number): Float32Array {
  const each = terms.map((term) => {
    const scores = new Float32Array(index.size);
    index.score(term, weight / terms.length, scores);
    return scores;
  });
  return new Float32Array(index.size).map((_, at) =>
    each.every((scores) => scores[at]) ? each.reduce((sum, scores) => sum + scores[at]!, 0) : 0,
  );
}
