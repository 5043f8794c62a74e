import type { Tool } from "../runtime/tool.js";
import { highest } from "../text/text-index.js";
import { lexicalScorer } from "./lexical.js";
import { perCatalogue } from "./per-catalogue.js";
import type { SemanticScorer } from "./semantic.js";

/** Best first. A `patient` search waits for the catalogue's embeddings, which no turn should. */
export type ToolSearch = (
  tools: readonly Tool[],
  query: string,
  options: { limit: number; patient?: boolean },
) => Promise<Tool[]>;

const LONGEST_QUERY = 2000;
const LEXICAL_WEIGHT = 0.25;

export function createToolSearch(semantic: SemanticScorer | undefined): ToolSearch {
  const scorerFor = perCatalogue(lexicalScorer);
  return async (tools, text, { limit, patient = false }) => {
    const query = text.trim().slice(0, LONGEST_QUERY);
    if (!query) return [];
    const scores = scorerFor(tools)(query);
    const cosines = await semantic?.(tools, query, patient);
    return highest(cosines ? blend(scores, cosines) : scores, limit).map((at) => tools[at]!);
  };
}

/** Adds the two kinds of score in units of their own spread, which suits any embedding model. */
function blend(lexical: Float32Array, semantic: Float32Array): Float32Array {
  const [byWord, byMeaning] = [spreadOf(lexical), spreadOf(semantic)];
  return lexical.map(
    (score, at) => (LEXICAL_WEIGHT * score) / byWord + (semantic[at]! + 1) / byMeaning,
  );
}

function spreadOf(scores: Float32Array): number {
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const variance = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / scores.length;
  return Math.sqrt(variance) || 1;
}
