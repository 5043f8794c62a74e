import { pacedMap } from "../common/async.js";
import { tally } from "../common/text.js";
import { perCatalogue } from "../pipeline/catalogue.js";
import type { Tool } from "../pipeline/tool.js";
import type { SemanticScorer } from "./embeddings.js";
import { synonymsOf } from "./synonyms.js";
import { terms } from "./terms.js";
import { blend, Corpus, createTextIndex, highest } from "./text-index.js";
import { argumentText, descriptionOf, embeddedTexts, isAskingTerm, nameOf } from "./tool-text.js";

/** Best first. A `patient` search waits for the catalogue's embeddings, which no turn should. */
export type ToolSearch = (
  tools: readonly Tool[],
  query: string,
  options: { limit: number; patient?: boolean },
) => Promise<Tool[]>;

const LONGEST_QUERY = 2000;
const LEXICAL_WEIGHT = 0.3;

export function createToolSearch(semantic: SemanticScorer | undefined): ToolSearch {
  const scorerFor = perCatalogue(lexicalScorer);
  const textsOf = perCatalogue((tools) => pacedMap(tools, embeddedTexts));
  return async (tools, text, { limit, patient = false }) => {
    const query = text.trim().slice(0, LONGEST_QUERY);
    if (!query) return [];
    const scores = (await scorerFor(tools))(query);
    const cosines = await semantic?.(await textsOf(tools), query, patient);
    const ranked = cosines ? blend(scores, cosines, LEXICAL_WEIGHT) : scores;
    return highest(ranked, limit).map((at) => tools[at]!);
  };
}

const FRAGMENT_LENGTH = 4;
const FIELD_WEIGHT = { name: 3, description: 1, arguments: 0.7, examples: 0.2 };
const WEIGHT = { asking: 0.4, number: 0.2, synonym: 0.85, pair: 0.2 };

/**
 * Scores every tool by BM25F: on words and their synonyms, on pairs of words, and on fragments,
 * which find `weatherapi` from "weather".
 */
export async function lexicalScorer(
  tools: readonly Tool[],
): Promise<(query: string) => Float32Array> {
  const corpus = new Corpus();
  await pacedMap(tools, (tool) =>
    corpus.add([
      withParts(terms(nameOf(tool))),
      withParts(terms(descriptionOf(tool))),
      withPairs(terms(argumentText(tool))),
      withPairs(terms(tool.examples?.join("\n") ?? "")),
    ]),
  );
  const index = createTextIndex([corpus], Object.values(FIELD_WEIGHT));
  return (query) => {
    const scores = new Float32Array(tools.length);
    const said = terms(query);
    for (const [term, count] of tally(said)) {
      const weight = Math.sqrt(count) * weightOf(term);
      const synonyms = synonymsOf(term).map((other) => [other, weight * WEIGHT.synonym] as const);
      index.scoreBest([[term, weight], ...synonyms], scores);
      const fragments = fragmentsOf(term);
      for (const fragment of fragments) index.score(fragment, weight / fragments.length, scores);
    }
    for (const pair of new Set(pairsOf(said))) index.score(pair, WEIGHT.pair, scores);
    return scores;
  };
}

/** A number in a request is a value for an argument, and seldom says which tool. */
function weightOf(term: string): number {
  if (/^\d/.test(term)) return WEIGHT.number;
  return isAskingTerm(term) ? WEIGHT.asking : 1;
}

function withParts(whole: string[]): string[] {
  return [...withPairs(whole), ...whole.flatMap(fragmentsOf)];
}

function withPairs(whole: string[]): string[] {
  return [...whole, ...pairsOf(whole)];
}

function pairsOf(whole: string[]): string[] {
  return whole.slice(1).map((term, at) => `${whole[at]} ${term}`);
}

function fragmentsOf(term: string): string[] {
  const marked = `<${term}>`;
  const count = Math.max(0, marked.length - FRAGMENT_LENGTH + 1);
  return Array.from({ length: count }, (_, at) => `~${marked.slice(at, at + FRAGMENT_LENGTH)}`);
}
