import { createHash } from "node:crypto";
import type { Encoder } from "../../search/encoder/encoder.js";
import { featuresOf } from "./features.js";
import { type Example, learnMeaning, learnWords } from "./learn.js";
import { type Calibration, type Model, scoreMeaning, scoreWords, softmax } from "./model.js";

type Examples = Readonly<Record<string, readonly string[]>>;

export interface Training {
  model: Model;
  /** How a trial model read the examples that were kept from it. */
  trial: { text: string; label: string; byWords: string; byBoth: string }[];
}

/** One example in this many is kept from the trial model. */
const KEPT_BACK = 6;
const MOST_LABELS = 256;

export function digestOf(examples: Examples): string {
  return createHash("sha256").update(JSON.stringify(examples)).digest("hex");
}

/** Learns twice: from most of the examples, to see how far it can be trusted, and then from all. */
export async function train(examples: Examples, encoder: Encoder): Promise<Training> {
  const labels = Object.keys(examples);
  if (labels.length > MOST_LABELS) throw new Error(`There may be at most ${MOST_LABELS} labels.`);
  const all: (Example & { text: string })[] = [];
  for (const [label, name] of labels.entries())
    for (const text of examples[name]!)
      all.push({ text, label, features: featuresOf(text), vector: await encoder.embed(text) });

  const learn = (some: readonly Example[]): Pick<Model, "byWord" | "byMeaning"> => ({
    byWord: learnWords(some, labels.length),
    byMeaning: learnMeaning(some, labels.length),
  });
  const tried = learn(all.filter((_, at) => at % KEPT_BACK !== 0));
  const scored = all
    .filter((_, at) => at % KEPT_BACK === 0)
    .map(({ text, label, features, vector }) => ({
      text,
      label,
      words: scoreWords(tried.byWord, features, labels.length),
      meaning: scoreMeaning(tried.byMeaning, vector).scores,
    }));
  const calibration = calibrate(scored);
  const best = (odds: Float32Array): string => labels[odds.indexOf(Math.max(...odds))]!;
  return {
    model: { examples: digestOf(examples), labels, calibration, ...learn(all) },
    trial: scored.map(({ text, label, words, meaning }) => ({
      text,
      label: labels[label]!,
      byWords: best(words),
      byBoth: best(softmax([words, calibration.words], [meaning, calibration.meaning])),
    })),
  };
}

interface Scored {
  label: number;
  words: Float32Array;
  meaning: Float32Array;
}

/** The factors under which the right labels are likeliest. */
function calibrate(scored: readonly Scored[]): Calibration {
  const surprise = (byWords: number, byMeaning: number): number =>
    scored.reduce(
      (sum, { label, words, meaning }) =>
        sum - Math.log(softmax([words, byWords], [meaning, byMeaning])[label]! + 1e-9),
      0,
    );
  const meaningBeside = (words: number): number => lowest((meaning) => surprise(words, meaning));
  const words = lowest((factor) => surprise(factor, meaningBeside(factor)));
  return {
    wordsAlone: lowest((factor) => surprise(factor, 0)),
    words,
    meaning: meaningBeside(words),
  };
}

/** Where a function with one valley is lowest, between a thousandth and one. */
function lowest(cost: (factor: number) => number): number {
  let [low, high] = [0.001, 1];
  while (high / low > 1.05) {
    const third = Math.cbrt(high / low);
    if (cost(low * third) < cost(high / third)) high /= third;
    else low *= third;
  }
  return Number(Math.sqrt(low * high).toPrecision(3));
}
