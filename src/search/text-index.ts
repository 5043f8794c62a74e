export interface TextIndex {
  readonly size: number;
  has(term: string): boolean;
  /** The inverse document frequency. It is highest for a term that no document has. */
  rarity(term: string): number;
  /** Adds a term's score, times `weight`, to the entry of each document that has it. */
  score(term: string, weight: number, scores: Float32Array): void;
}

interface Postings {
  /** How many documents have the term. */
  documents: number;
  /** For each time that it occurs, in order: the document times the number of fields, plus the field. */
  places: number[];
}

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.4;

/** Where each term occurs in some documents that all have the same fields, such as title and text. */
export class Corpus {
  readonly postings = new Map<string, Postings>();
  /** The number of terms at each place. */
  readonly lengths: number[] = [];
  size = 0;

  add(fields: readonly (readonly string[])[]): void {
    const first = this.lengths.length;
    for (const terms of fields) {
      const place = this.lengths.push(terms.length) - 1;
      for (const term of terms) {
        const list = this.postings.get(term);
        if (!list) this.postings.set(term, { documents: 1, places: [place] });
        else {
          if (list.places[list.places.length - 1]! < first) list.documents++;
          list.places.push(place);
        }
      }
    }
    this.size++;
  }
}

/**
 * BM25F over the documents of some corpora, numbered in that order. A match in a field counts as
 * many times as its weight. The corpora are not copied, so indexes can share one at little cost.
 */
export function createTextIndex(corpora: readonly Corpus[], weights: readonly number[]): TextIndex {
  const size = corpora.reduce((sum, corpus) => sum + corpus.size, 0);
  const fields = weights.length;
  const usualLengths = weights.map((_, field) => usualLength(corpora, field, fields));
  const found = (term: string): number =>
    corpora.reduce((sum, { postings }) => sum + (postings.get(term)?.documents ?? 0), 0);

  function rarity(term: string): number {
    const documents = found(term);
    return Math.log(1 + (size - documents + 0.5) / (documents + 0.5));
  }

  /** Scores into a typed array, so that a long query allocates nothing per match. */
  function score(term: string, weight: number, scores: Float32Array): void {
    const factor = weight * rarity(term);
    let offset = 0;
    for (const corpus of corpora) {
      const places = corpus.postings.get(term)?.places ?? [];
      let count = 0;
      for (let i = 0; i < places.length; i++) {
        const place = places[i]!;
        const field = place % fields;
        const relativeLength = corpus.lengths[place]! / usualLengths[field]!;
        count += weights[field]! / (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength);
        if (i + 1 < places.length && places[i + 1]! < place - field + fields) continue;
        const document = offset + (place - field) / fields;
        scores[document]! += (factor * count) / (count + SATURATION);
        count = 0;
      }
      offset += corpus.size;
    }
  }

  return { size, has: (term) => found(term) > 0, rarity, score };
}

/** The mean among the documents that have the field at all. */
function usualLength(corpora: readonly Corpus[], field: number, fields: number): number {
  let [terms, documents] = [0, 0];
  for (const { lengths } of corpora) {
    for (let place = field; place < lengths.length; place += fields) {
      terms += lengths[place]!;
      if (lengths[place]) documents++;
    }
  }
  return terms / documents;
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

/** How far each score is above the mean, in units of their spread. */
export function standardised(scores: Float32Array): Float32Array {
  const [usual, spread] = [meanOf(scores), spreadOf(scores)];
  return scores.map((score) => (score - usual) / spread);
}

function meanOf(scores: Float32Array): number {
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

function spreadOf(scores: Float32Array): number {
  const mean = meanOf(scores);
  return Math.sqrt(meanOf(scores.map((score) => (score - mean) ** 2))) || 1;
}
