// Fits the router's two parts by stochastic gradient descent. The same examples give the same weights.
import type { Features } from "./features.js";
import {
  type MeaningWeights,
  positionOf,
  scoreMeaning,
  softmax,
  type WordWeights,
} from "./model.js";

export interface Example {
  label: number;
  features: Features;
  vector: Float32Array;
}

/**
 * Leaving features out at random stops the model from leaning on any one of them, and so does
 * asking the right label to win by a margin.
 */
const WORDS = { passes: 16, rate: 7, haste: 0.3, leftOut: 0.5, margin: 3, leastUses: 2 };
/** Weights are stored as whole multiples of this. Those that round below `LEAST_KEPT` are dropped. */
const WEIGHT_STEP = 0.08;
const LEAST_KEPT = 7;
/** An error this small is not worth a pass over the weights. */
const NEGLIGIBLE = 0.002;

export function learnWords(examples: readonly Example[], labelCount: number): WordWeights {
  const uses = new Map<number, number>();
  for (const { features } of examples)
    for (const id of features.ids) uses.set(id, (uses.get(id) ?? 0) + 1);
  const ids = Uint32Array.from(uses.keys())
    .filter((id) => uses.get(id)! >= WORDS.leastUses)
    .sort();
  const rows = examples.map(({ label, features }) => ({
    label,
    entries: [...features.ids].flatMap((id, at) => {
      const row = positionOf(id, ids);
      if (ids[row] !== id) return [];
      // A rare feature has few chances to learn, so it takes longer steps.
      const pace = uses.get(id)! ** -WORDS.haste;
      return { start: row * labelCount, value: features.values[at]!, pace };
    }),
  }));

  const weights = new Float32Array(ids.length * labelCount);
  const random = seeded();
  descend(rows, WORDS, random, ({ label, entries }, rate) => {
    const kept = entries.filter(() => random() >= WORDS.leftOut);
    const scores = new Float32Array(labelCount);
    for (const { start, value } of kept)
      for (let other = 0; other < labelCount; other++)
        scores[other]! += value * weights[start + other]!;
    scores[label]! -= WORDS.margin;
    errorsOf(softmax([scores, 1]), label).forEach((error, other) => {
      if (Math.abs(error) < NEGLIGIBLE) return;
      for (const { start, value, pace } of kept)
        weights[start + other]! -= rate * pace * error * value;
    });
  });
  return compacted(ids, weights, labelCount);
}

function compacted(all: Uint32Array, dense: Float32Array, labelCount: number): WordWeights {
  const [ids, starts, labels, weights]: [number[], number[], number[], number[]] = [
    [],
    [0],
    [],
    [],
  ];
  all.forEach((id, row) => {
    dense.subarray(row * labelCount, (row + 1) * labelCount).forEach((weight, label) => {
      const steps = Math.max(-127, Math.min(127, Math.round(weight / WEIGHT_STEP)));
      if (Math.abs(steps) < LEAST_KEPT) return;
      labels.push(label);
      weights.push(steps);
    });
    if (weights.length === starts.at(-1)) return;
    ids.push(id);
    starts.push(weights.length);
  });
  return {
    ids: Uint32Array.from(ids),
    starts: Uint32Array.from(starts),
    labels: Uint8Array.from(labels),
    weights: Int8Array.from(weights),
  };
}

const MEANING = { passes: 12, rate: 0.07, leftOut: 0.3, units: 160 };

export function learnMeaning(examples: readonly Example[], labelCount: number): MeaningWeights {
  const size = examples[0]!.vector.length;
  const random = seeded();
  const noise = (length: number, width: number): Float32Array =>
    Float32Array.from({ length }, () => width * (random() - 0.5));
  const hidden = noise(MEANING.units * (size + 1), 1);
  const output = noise(MEANING.units * labelCount, 0.4);
  const shareOf = (): number => (random() < MEANING.leftOut ? 0 : 1 / (1 - MEANING.leftOut));

  descend(examples, MEANING, random, ({ label, vector }, rate) => {
    const { scores, activity } = scoreMeaning({ hidden, output }, vector, shareOf);
    const errors = errorsOf(softmax([scores, 1]), label);
    if (errors[label]! > -NEGLIGIBLE) return;
    activity.forEach((active, unit) => {
      if (active === 0) return;
      let blame = 0;
      for (let other = 0, at = unit * labelCount; other < labelCount; other++, at++) {
        blame += errors[other]! * output[at]!;
        output[at]! -= rate * errors[other]! * active;
      }
      const [row, step] = [unit * (size + 1), rate * blame];
      for (let at = 0; at < size; at++) hidden[row + at]! -= 4 * step * vector[at]!;
      hidden[row + size]! -= step / 4;
    });
  });
  return { hidden, output };
}

function errorsOf(chances: Float32Array, label: number): Float32Array {
  chances[label]! -= 1;
  return chances;
}

/** Takes the examples in a new order on each pass, in steps that shrink to nothing. */
function descend<Row>(
  rows: readonly Row[],
  { passes, rate }: { passes: number; rate: number },
  random: () => number,
  step: (row: Row, rate: number) => void,
): void {
  for (let pass = 0; pass < passes; pass++) {
    const order = rows.map((row) => ({ row, place: random() })).sort((a, b) => a.place - b.place);
    order.forEach(({ row }, at) => step(row, rate * (1 - (pass + at / rows.length) / passes)));
  }
}

/** A Lehmer generator: from 0 up to 1. */
function seeded(): () => number {
  let state = 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}
