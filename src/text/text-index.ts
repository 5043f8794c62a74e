/** One part of a document, such as its title. A match there counts `weight` times. */
export interface Field {
  terms: readonly string[];
  weight: number;
}

type Weighted = readonly [term: string, weight: number];

export interface TextIndex {
  readonly size: number;
  has(term: string): boolean;
  /** The inverse document frequency. It is highest for a term that no document has. */
  rarity(term: string): number;
  /** Adds a term's score, times `weight`, to the entry of each document that has it. */
  score(term: string, weight: number, scores: Float32Array): void;
  /** Like `score`, for terms that mean the same: only a document's best one counts. */
  scoreBest(weights: readonly Weighted[], scores: Float32Array): void;
}

interface Postings {
  documents: number[];
  strengths: number[];
}

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.4;

/**
 * BM25F over documents that all have the same fields. It scores into a typed array, so that a
 * long query over thousands of documents allocates nothing per match.
 */
export function createTextIndex(documents: readonly (readonly Field[])[]): TextIndex {
  const usualLengths = documents[0]?.map((_, field) => usualLength(documents, field)) ?? [];
  const postings = new Map<string, Postings>();
  documents.forEach((fields, document) => {
    for (const [term, count] of weightedCounts(fields, usualLengths)) {
      const list = postings.get(term) ?? { documents: [], strengths: [] };
      list.documents.push(document);
      list.strengths.push(count / (count + SATURATION));
      postings.set(term, list);
    }
  });

  function rarity(term: string): number {
    const found = postings.get(term)?.documents.length ?? 0;
    return Math.log(1 + (documents.length - found + 0.5) / (found + 0.5));
  }

  function score(term: string, weight: number, scores: Float32Array): void {
    const list = postings.get(term);
    if (!list) return;
    const factor = weight * rarity(term);
    for (let i = 0; i < list.documents.length; i++) {
      scores[list.documents[i]!]! += factor * list.strengths[i]!;
    }
  }

  function scoreBest(weights: readonly Weighted[], scores: Float32Array): void {
    const best = new Float32Array(documents.length);
    for (const [term, weight] of weights) {
      const list = postings.get(term);
      const factor = weight * rarity(term);
      list?.documents.forEach((document, i) => {
        best[document] = Math.max(best[document]!, factor * list.strengths[i]!);
      });
    }
    for (let document = 0; document < best.length; document++) scores[document]! += best[document]!;
  }

  return { size: documents.length, has: (term) => postings.has(term), rarity, score, scoreBest };
}

/** The positions of the highest scores above zero, best first. Ties keep their order. */
export function highest(scores: Float32Array, limit: number): number[] {
  const floor = limit < scores.length ? (scores.toSorted().at(-limit) ?? 0) : 0;
  const positions: number[] = [];
  scores.forEach((score, position) => {
    if (score > 0 && score >= floor) positions.push(position);
  });
  return positions.sort((a, b) => scores[b]! - scores[a]!).slice(0, Math.max(0, limit));
}

/** The mean among the documents that have the field at all. */
function usualLength(documents: readonly (readonly Field[])[], field: number): number {
  const lengths = documents.map((fields) => fields[field]!.terms.length).filter(Boolean);
  return lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
}

function weightedCounts(fields: readonly Field[], usualLengths: number[]): Map<string, number> {
  const counts = new Map<string, number>();
  fields.forEach(({ terms, weight }, field) => {
    const stretch = 1 - LENGTH_PENALTY + (LENGTH_PENALTY * terms.length) / usualLengths[field]!;
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + weight / stretch);
  });
  return counts;
}
