import { blend } from "../../text/blend.js";
import { words } from "../../text/terms.js";
import { highest } from "../../text/text-index.js";
import type { PolicyDocument } from "./policy.js";
import { wordScorer } from "./word-scorer.js";

export interface Found {
  source: string;
  heading: string;
  text: string;
}

export interface PolicyIndex {
  /**
   * The passages that answer a question, best first. None, when no passage is good. `byMeaning`
   * holds each passage's cosine to the question, and helps to order them.
   */
  (question: string, byMeaning?: Float32Array): Found[];
  /** What stands for each passage in the embeddings. */
  readonly texts: readonly (readonly string[])[];
}

const MOST_RESULTS = 3;
const CANDIDATES = 20;
/** How near to the best a further passage must score. */
const LEAST_SHARE_OF_BEST = 0.3;
const WORD_WEIGHT = 0.7;

export function indexPolicies(documents: readonly PolicyDocument[]): PolicyIndex {
  const entries = documents.flatMap(({ source, country, passages }) =>
    passages.map((passage) => ({ source, country, title: titleOf(source), ...passage })),
  );
  const scoreByWord = wordScorer(entries);
  const texts = entries.map(({ title, headings, text }) => [
    `${headings.join(", ") || title}: ${text}`,
  ]);

  function search(question: string, byMeaning?: Float32Array): Found[] {
    // Words alone decide whether there is an answer: no cosine means the same for every model.
    const byWord = scoreByWord(question);
    if (!byWord) return [];
    const scores = byMeaning ? blend(byWord, byMeaning, WORD_WEIGHT) : byWord;
    const ranked = highest(scores, CANDIDATES);
    const least = scores[ranked[0]!]! * LEAST_SHARE_OF_BEST;
    const found: Found[] = [];
    for (const entry of ranked) {
      if (found.length === MOST_RESULTS || scores[entry]! < least) break;
      const { source, title, headings, text } = entries[entry]!;
      if (found.some((earlier) => saysTheSame(earlier.text, text))) continue;
      found.push({ source, heading: headings.join(" › ") || title, text });
    }
    return found;
  }

  return Object.assign(search, { texts });
}

/** Copies of one passage, give or take an edit. Passages whose figures differ are never copies. */
function saysTheSame(one: string, other: string): boolean {
  if (String(one.match(/\d+/g)) !== String(other.match(/\d+/g))) return false;
  const [ours, theirs] = [new Set(words(one)), new Set(words(other))];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  return shared >= 0.95 * Math.max(ours.size, theirs.size);
}

function titleOf(source: string): string {
  return source.replace(/^.*\/|\.\w+$/g, "").replace(/[-_]+/g, " ");
}
