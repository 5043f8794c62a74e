// Small linear models over the signals of evidence.ts. bench/search/fit-policies.ts fits them.
import { readFileSync } from "node:fs";
import { once } from "../../../common/async.js";
import { packageFile } from "../../../common/package-file.js";

export type Signals = Readonly<Record<string, number>>;

export interface Weights {
  /** Which statement answers the question, if one does. */
  ranking: Signals;
  /** Whether one does. One gate keeps out off-topic text, and one what the handbook leaves out. */
  gates: Record<"onTopic" | "covered", Gate>;
}

/** A question passes when its weighted signals come to more than `least`. */
export interface Gate {
  weights: Signals;
  least: number;
}

/** For words alone, and for words with the built-in encoder's cosines. */
export const weights = once(
  () =>
    JSON.parse(
      readFileSync(packageFile("src", "hr", "policies", "search", "weights.json"), "utf8"),
    ) as Record<"words" | "encoder", Weights>,
);

export function weigh(signals: Signals, by: Signals): number {
  let sum = 0;
  for (const name in by) sum += by[name]! * signals[name]!;
  return sum;
}

/** Softmax. */
export function chancesOf(scores: readonly number[]): number[] {
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / total);
}

/** Each statement speaks for the handbook as far as it is likely to be the answer. */
export function isCovered(statements: readonly Signals[], by: Weights): boolean {
  const chances = chancesOf(statements.map((signals) => weigh(signals, by.ranking)));
  const passes = ({ weights, least }: Gate): boolean =>
    statements.reduce((sum, signals, at) => sum + chances[at]! * weigh(signals, weights), 0) >
    least;
  // However odd its subject, a question is on topic if one statement has every word of it.
  const isQuoted = statements.some(({ sameWords }) => sameWords === 1);
  return (
    statements.length > 0 && (isQuoted || passes(by.gates.onTopic)) && passes(by.gates.covered)
  );
}
