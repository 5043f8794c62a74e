import { pacedMap } from "../../common/async.js";
import { words } from "../../search/terms.js";
import { blend, highest } from "../../search/text-index.js";
import type { PolicyDocument } from "./policy.js";
import { type Shelf, shelve, wordScorer } from "./word-scorer.js";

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
  (question: string, byMeaning?: Float32Array): Promise<Found[]>;
  /** What stands for each passage in the embeddings. */
  readonly texts: readonly (readonly string[])[];
}

const MOST_RESULTS = 3;
const CANDIDATES = 20;
/** How near to the best a further passage must score. */
const LEAST_SHARE_OF_BEST = 0.3;
const WORD_WEIGHT = 0.7;

/** The slow part of indexing, done once for documents that are all of one country, or of none. */
export async function shelfOf(documents: readonly PolicyDocument[]): Promise<Shelf> {
  const entries = await pacedMap(documents, ({ source, country, passages }) => {
    const title = titleOf(source);
    return passages.map(({ headings, text }) => {
      const embedded = [`${headings.join(", ") || title}: ${text}`];
      return { source, country, title, headings, text, embedded };
    });
  });
  return shelve(entries.flat());
}

/** Searches some shelves as one handbook. No other shelf has any effect, even on the scores. */
export function searchOver(shelves: readonly Shelf[]): PolicyIndex {
  const entries = shelves.flatMap((shelf) => shelf.entries);
  const scoreByWord = wordScorer(shelves);
  const texts = entries.map(({ embedded }) => embedded);

  async function search(question: string, byMeaning?: Float32Array): Promise<Found[]> {
    // Words alone decide whether there is an answer: no cosine means the same for every model.
    const byWord = await scoreByWord(question);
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
