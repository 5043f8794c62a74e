import { words } from "../../text/terms.js";
import { createTextIndex, highest } from "../../text/text-index.js";
import { asksForAmount, ideasIn, policyTerms } from "./ideas.js";
import { answers, matchIdea } from "./match.js";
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
/** How near to the best a further passage must score. */
const LEAST_SHARE_OF_BEST = 0.4;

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
    const wantsAmount = asksForAmount(question);
    const matches = ideasIn(question, index.has).map((idea) => matchIdea(index, idea, wantsAmount));
    const scores = Float32Array.from(entries, ({ country }, entry) => {
      const score = matches.reduce((total, match) => total + match.scores[entry]!, 0);
      return country ? score * OWN_COUNTRY_BOOST : score;
    });
    const good = highest(scores, CANDIDATES).filter((entry) => answers(entry, matches));
    const found: Found[] = [];
    for (const entry of good) {
      if (found.length === MOST_RESULTS || scores[entry]! < scores[good[0]!]! * LEAST_SHARE_OF_BEST)
        break;
      const { source, headings, text } = entries[entry]!;
      if (found.some((earlier) => saysTheSame(earlier.text, text))) continue;
      found.push({ source, heading: headings.join(" › ") || titleOf(source), text });
    }
    return found;
  };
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
