// What training makes, and how it scores a text.
import { dot } from "../../search/vectors.js";
import type { Features } from "./features.js";

/** Each feature's weights for the few labels that it says anything about. */
export interface WordWeights {
  /** Sorted. The entries of `ids[i]` run from `starts[i]` to `starts[i + 1]`. */
  ids: Uint32Array;
  starts: Uint32Array;
  labels: Uint8Array;
  weights: Int8Array;
}

/** A network with one hidden layer, over the encoder's vector. Each matrix has a row for each unit. */
export interface MeaningWeights {
  hidden: Float32Array;
  output: Float32Array;
}

/** What each kind of score is multiplied by, so that the odds are true of messages not trained on. */
export interface Calibration {
  wordsAlone: number;
  words: number;
  meaning: number;
}

/** It is stored as `node:v8` serializes it, which a cold start reads with no parsing. */
export interface Model {
  /** A digest of the examples that it learnt. */
  examples: string;
  labels: string[];
  calibration: Calibration;
  byWord: WordWeights;
  byMeaning: MeaningWeights;
}

export function scoreWords(
  { ids, starts, labels, weights }: WordWeights,
  features: Features,
  labelCount: number,
): Float32Array {
  const scores = new Float32Array(labelCount);
  features.ids.forEach((id, feature) => {
    const at = positionOf(id, ids);
    if (ids[at] !== id) return;
    for (let entry = starts[at]!; entry < starts[at + 1]!; entry++)
      scores[labels[entry]!]! += weights[entry]! * features.values[feature]!;
  });
  return scores;
}

/** Where `id` is, or would be, in the sorted `ids`. */
export function positionOf(id: number, ids: Uint32Array): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ids[middle]! < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The label scores, and each hidden unit's activity. Training leaves some units out. */
export function scoreMeaning(
  { hidden, output }: MeaningWeights,
  vector: Float32Array,
  shareOf: (unit: number) => number = () => 1,
): { scores: Float32Array; activity: Float32Array } {
  const size = vector.length;
  // The last entry of a hidden row is its bias.
  const activity = new Float32Array(hidden.length / (size + 1));
  const scores = new Float32Array(output.length / activity.length);
  for (let unit = 0; unit < activity.length; unit++) {
    const share = shareOf(unit);
    if (share === 0) continue;
    const row = hidden.subarray(unit * (size + 1));
    const active = (activity[unit] = share * Math.max(0, dot(vector, row) + row[size]!));
    for (let label = 0; active > 0 && label < scores.length; label++)
      scores[label]! += active * output[unit * scores.length + label]!;
  }
  return { scores, activity };
}

/** The probabilities that a weighted sum of scores stands for. */
export function softmax(
  ...parts: (readonly [scores: Float32Array, weight: number])[]
): Float32Array {
  const sums = new Float32Array(parts[0]![0].length);
  for (const [scores, weight] of parts)
    for (let label = 0; label < sums.length; label++) sums[label]! += weight * scores[label]!;
  const highest = Math.max(...sums);
  const odds = sums.map((sum) => Math.exp(sum - highest));
  const total = odds.reduce((sum, odd) => sum + odd, 0);
  return odds.map((odd) => odd / total);
}
