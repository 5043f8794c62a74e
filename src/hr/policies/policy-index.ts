import { createTextIndex, highest, type TextIndex } from "../../text/text-index.js";
import { words } from "../../text/terms.js";
import { type Idea, ideasIn, policyTerms } from "./ideas.js";
import type { PolicyDocument } from "./policy.js";

export interface Found {
  source: string;
  heading: string;
  text: string;
}

/** The passages that answer a question, best first. None, when no passage is good. */
export type PolicyIndex = (question: string) => Found[];

const MOST_RESULTS = 3;
const CANDIDATES = 20;
const OWN_COUNTRY_BOOST = 1.15;
/** A word outside the vocabulary is often incidental: a name, a place, a reason. */
const PLAIN_WORD_WEIGHT = 0.6;
/** How much of a question the best passage must cover. */
const LEAST_COVERAGE = 0.4;
/** How near to the best a further passage must score. */
const LEAST_SHARE_OF_BEST = 0.45;

export function indexPolicies(documents: readonly PolicyDocument[]): PolicyIndex {
  const entries = documents.flatMap(({ source, country, passages }) =>
    passages.map((passage) => ({ source, country, ...passage })),
  );
  const index = createTextIndex(
    entries.map(({ source, headings, text }) => [
      { terms: policyTerms(headings.at(-1) ?? ""), weight: 3 },
      { terms: policyTerms([titleOf(source), ...headings.slice(0, -1)].join(". ")), weight: 1 },
      { terms: policyTerms(text), weight: 1 },
    ]),
  );

  return (question) => {
    const matches = ideasIn(question).map((idea) => match(index, idea));
    const whole = sum(matches.map(({ importance }) => importance));
    const coverage = (entry: number): number =>
      sum(matches.map(({ importance, scores }) => (scores[entry] ? importance : 0))) / whole;
    const scores = Float32Array.from(entries, ({ country }, entry) => {
      const score = sum(matches.map((one) => one.scores[entry]!));
      return score * (country ? OWN_COUNTRY_BOOST : 1);
    });
    const best = highest(scores, CANDIDATES);
    if (!best.slice(0, MOST_RESULTS).some((entry) => coverage(entry) >= LEAST_COVERAGE)) return [];
    const found: Found[] = [];
    for (const entry of best) {
      const { source, headings, text } = entries[entry]!;
      if (found.length === MOST_RESULTS || scores[entry]! < scores[best[0]!]! * LEAST_SHARE_OF_BEST)
        break;
      if (found.some((earlier) => saysTheSame(earlier.text, text))) continue;
      found.push({ source, heading: headings.join(" › ") || titleOf(source), text });
    }
    return found;
  };
}

/** How well each passage matches an idea, and how much the idea narrows the question. */
function match(
  index: TextIndex,
  { terms, concepts }: Idea,
): { scores: Float32Array; importance: number } {
  const scores = new Float32Array(index.size);
  const wordWeight = concepts.length > 0 ? 0.5 : PLAIN_WORD_WEIGHT;
  for (const term of terms) index.score(term, wordWeight / terms.length, scores);
  for (const concept of concepts) index.score(concept, 1 / Math.sqrt(concepts.length), scores);
  const importance =
    concepts.length > 0
      ? Math.min(...concepts.map(index.rarity))
      : PLAIN_WORD_WEIGHT * Math.max(...terms.map(index.rarity));
  return { scores, importance };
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

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
