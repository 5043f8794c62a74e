// Fits the linear models of src/hr/policies/judge.ts.
import {
  chancesOf,
  type Signals,
  weigh,
  type Weights,
} from "../../src/hr/policies/search/judge.js";

/** The statements that were found for a question, and which of them hold its answer. */
export interface Sample {
  statements: Signals[];
  right: boolean[];
  covered: boolean;
  offTopic: boolean;
}

/** The share of covered questions that may be lost to keeping off-topic text out. */
const TAKEN_FOR_OFF_TOPIC = 0.005;
const STEPS = 250;
const STEP_SIZE = 0.25;
const PENALTY = { ranking: 0.1, coverage: 0.1 };

/** `wronglyAnswered` is the share of uncovered questions that may be given a passage. */
export function fitWeights(samples: readonly Sample[], wronglyAnswered: number): Weights {
  const names = Object.keys(samples.flatMap(({ statements }) => statements)[0]!);
  const named = (values: number[]): Signals =>
    Object.fromEntries(
      names.map((name, at) => [name, Number(values[at]!.toFixed(2))] as const).filter(([, w]) => w),
    );
  const rowsOf = ({ statements }: Sample) =>
    statements.map((own) => names.map((name) => own[name]!));

  const answerable = samples.filter(({ right }) => right.includes(true));
  const tables = answerable.map(rowsOf);
  const ranking = named(
    descend(names.length, PENALTY.ranking, (weights, slope) => {
      for (const [at, { right }] of answerable.entries()) {
        const chances = chancesOf(tables[at]!.map((row) => dot(row, weights)));
        const hit = dot(chances, right.map(Number));
        for (const [place, row] of tables[at]!.entries())
          addTo(slope, row, chances[place]! * (right[place] ? 1 - 1 / hit : 1));
      }
    }),
  );

  // A question whose answer was not ranked near the top teaches nothing about coverage.
  const judged = samples.flatMap((sample) => {
    const chances = chancesOf(sample.statements.map((own) => weigh(own, ranking)));
    const hit = dot(chances, sample.right.map(Number));
    if (chances.length === 0 || (sample.covered && hit < 0.1)) return [];
    const row = [...names.map(() => 0), 1];
    for (const [place, own] of rowsOf(sample).entries()) addTo(row, own, chances[place]!);
    return [{ ...sample, row }];
  });
  /** Tells covered questions from the `others`. Its scores are highest first. */
  function gateAgainst(others: (sample: Sample) => boolean) {
    const rows = judged.filter((sample) => sample.covered || others(sample));
    const fitted = descend(names.length + 1, PENALTY.coverage, (weights, slope) => {
      for (const { row, covered } of rows)
        addTo(slope, row, 1 / (1 + Math.exp(-dot(row, weights))) - Number(covered));
    });
    const scoresOf = (covered: boolean) =>
      rows
        .filter((sample) => sample.covered === covered)
        .map(({ row }) => Number(dot(row.slice(0, -1), fitted).toFixed(2)))
        .sort((a, b) => b - a);
    return { weights: named(fitted), covered: scoresOf(true), others: scoresOf(false) };
  }

  const onTopic = gateAgainst(({ offTopic }) => offTopic);
  const covered = gateAgainst(isNearMiss);
  const allowed = Math.floor(samples.filter(isNearMiss).length * wronglyAnswered);
  const kept = Math.floor(onTopic.covered.length * (1 - TAKEN_FOR_OFF_TOPIC));
  return {
    ranking,
    gates: {
      onTopic: { weights: onTopic.weights, least: onTopic.covered[kept]! },
      covered: { weights: covered.weights, least: covered.others[allowed]! },
    },
  };
}

function isNearMiss({ covered, offTopic }: Sample): boolean {
  return !covered && !offTopic;
}

/** Adam, with a penalty on large weights. `addSlope` adds the gradient of the loss. */
function descend(
  size: number,
  penalty: number,
  addSlope: (weights: number[], slope: number[]) => void,
): number[] {
  const [weights, mean, square] = [0, 0, 0].map(() => Array<number>(size).fill(0));
  for (let step = 1; step <= STEPS; step++) {
    const slope = weights!.map((weight) => 2 * penalty * weight);
    addSlope(weights!, slope);
    for (const [at, value] of slope.entries()) {
      mean![at] = 0.9 * mean![at]! + 0.1 * value;
      square![at] = 0.99 * square![at]! + 0.01 * value ** 2;
      weights![at]! -=
        (STEP_SIZE * mean![at]) / (Math.sqrt(square![at] / (1 - 0.99 ** step)) + 1e-6);
    }
  }
  return weights!;
}

function dot(one: readonly number[], other: readonly number[]): number {
  return one.reduce((sum, value, at) => sum + value * other[at]!, 0);
}

function addTo(sum: number[], row: readonly number[], times: number): void {
  for (let at = 0; at < row.length; at++) sum[at]! += row[at]! * times;
}
