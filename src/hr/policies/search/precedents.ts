// Many questions share no word with their rule: "when does the money land?" So a question is also
// searched for by what handbooks said to the sample questions that are most like it.
import { readFileSync } from "node:fs";
import { once, pacedMap } from "../../../common/async.js";
import { packageFile } from "../../../common/package-file.js";
import { Corpus, createTextIndex, highest } from "../../../search/text-index.js";
import { toUnit } from "../../../search/vectors.js";
import { policyTerms } from "./ideas.js";
import { chancesOf } from "./judge.js";

/** What the answer to a question is likely to be like. */
export interface Forecast {
  /** The chance that it has each of some terms. */
  terms: ReadonlyMap<string, number>;
  /** The question's vector, moved towards the answers. */
  vector: Float32Array | undefined;
}

const FIELD_WEIGHTS = { question: 1, answer: 0.6 };
const NEAREST = 12;
/** How much a precedent's scores count, and the score of having no precedent at all. */
const BY_WORDS = { words: 1.2, cosine: 0, none: 6 };
const WITH_ENCODER = { words: 0.5, cosine: 20, none: 10 };
const LEAST_CHANCE = 0.03;

function readData(name: string): Buffer {
  return readFileSync(packageFile("src", "hr", "policies", "search", name));
}

/** An answer is a heading, a colon and a sentence. */
export function readPrecedents(): { question: string; answer: string }[] {
  const lines = readData("precedents.txt").toString().split(/\r?\n/);
  return lines.flatMap((line) => {
    const [question = "", answer] = line.split("\t");
    return answer ? [{ question, answer }] : [];
  });
}

/** For each precedent, the vector that finds it and then its answer's, times BYTE_SCALE. */
export const precedentVectors = once(() => {
  const { buffer, byteOffset, length } = readData("precedents.bin");
  return new Int8Array(buffer, byteOffset, length);
});
export const BYTE_SCALE = 500;

/** `vector` is the built-in encoder's, for the same text. */
export type Forecaster = (text: string, vector?: Float32Array) => Forecast;

export const forecaster = once(async (): Promise<Forecaster> => {
  const corpus = new Corpus();
  const answers = await pacedMap(readPrecedents(), ({ question, answer }) => {
    const terms = policyTerms(answer);
    corpus.add([policyTerms(question), terms]);
    return terms;
  });
  const index = createTextIndex([corpus], Object.values(FIELD_WEIGHTS));

  return (text, vector) => {
    const weight = vector ? WITH_ENCODER : BY_WORDS;
    const scores = new Float32Array(index.size);
    for (const term of new Set(policyTerms(text))) index.score(term, weight.words, scores);
    if (vector) addCosines(vector, weight.cosine, scores);
    const nearest = highest(scores, NEAREST);
    const chances = chancesOf([...nearest.map((at) => scores[at]!), weight.none]);

    const terms = new Map<string, number>();
    const moved = vector?.slice();
    for (const [place, at] of nearest.entries()) {
      const chance = chances[place]!;
      for (const term of new Set(answers[at])) terms.set(term, (terms.get(term) ?? 0) + chance);
      if (moved) addAnswer(at, chance, moved);
    }
    const likely = [...terms].filter(([, chance]) => chance > LEAST_CHANCE);
    return { terms: new Map(likely), vector: moved && toUnit(moved) };
  };
});

function addCosines(vector: Float32Array, weight: number, scores: Float32Array): void {
  const [bytes, size] = [precedentVectors(), vector.length];
  for (let at = 0; at < scores.length; at++) {
    let sum = 0;
    for (let i = 0, start = 2 * at * size; i < size; i++) sum += vector[i]! * bytes[start + i]!;
    scores[at]! += (weight * sum) / BYTE_SCALE;
  }
}

function addAnswer(at: number, share: number, sum: Float32Array): void {
  const answer = precedentVectors().subarray((2 * at + 1) * sum.length);
  for (let i = 0; i < sum.length; i++) sum[i]! += (share * answer[i]!) / BYTE_SCALE;
}
