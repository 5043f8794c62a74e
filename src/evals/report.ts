import type { Exchange, TaskResult } from "./trial.js";

const SHOWN_OF_AN_ANSWER = 300;

export interface Summary {
  tasks: number;
  /** Trials of each task. */
  k: number;
  /** Tasks that passed every trial. */
  passed: number;
  /** The chance that one trial of a task passes, and that all k do. */
  pass1: number;
  passK: number;
  turns: number;
  fallbacks: number;
  /** Replies that held a figure or a claim with no source. */
  stopped: number;
  /** Means for one message of the employee's. */
  perTurn: { roundTrips: number; inputTokens: number; outputTokens: number };
}

export function summarise(results: readonly TaskResult[]): Summary {
  const trials = results.flatMap((result) => result.trials);
  const exchanges = trials.flatMap((trial) => trial.exchanges);
  const passed = results.filter((result) => result.trials.every((trial) => trial.passed)).length;
  const mean = (field: keyof Exchange["usage"]): number =>
    exchanges.reduce((sum, { usage }) => sum + usage[field], 0) / exchanges.length;
  return {
    tasks: results.length,
    k: trials.length / results.length,
    passed,
    pass1: trials.filter((trial) => trial.passed).length / trials.length,
    passK: passed / results.length,
    turns: exchanges.length,
    fallbacks: exchanges.filter(({ fellBack }) => fellBack).length,
    stopped: exchanges.reduce((sum, { stopped }) => sum + stopped, 0),
    perTurn: {
      roundTrips: mean("modelCalls"),
      inputTokens: mean("inputTokens"),
      outputTokens: mean("outputTokens"),
    },
  };
}

/** One line for a task, and under it what went wrong in its first failed trial. */
export function describeResult({ id, trials }: TaskResult): string {
  const passes = trials.filter(({ passed }) => passed).length;
  const count = trials.length > 1 ? ` (${passes} of ${trials.length} trials passed)` : "";
  const failed = trials.find(({ passed }) => !passed);
  if (!failed) return `pass ${id}`;
  const transcript = failed.exchanges.flatMap(({ user, calls, answer }) => [
    `> ${user}`,
    ...calls.map(
      ({ name, args, result }) =>
        `  ${name} ${JSON.stringify(args)}: ${result.ok ? "ok" : result.code}`,
    ),
    `< ${answer.replace(/\s+/g, " ").slice(0, SHOWN_OF_AN_ANSWER)}`,
  ]);
  return [`FAIL ${id}${count}`, ...transcript, ...failed.problems].join("\n     ");
}

export function describeSummary(model: string, summary: Summary): string {
  const { tasks, k, passed, pass1, passK, turns, fallbacks, stopped, perTurn } = summary;
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  const lines = [
    `Model        ${model}`,
    `pass^1       ${percent(pass1)}`,
    `pass^k       ${percent(passK)} (k = ${k}: ${passed} of ${tasks} tasks)`,
    `Round trips  ${perTurn.roundTrips.toFixed(2)} a turn`,
    `Tokens       ${Math.round(perTurn.inputTokens)} in and ${Math.round(perTurn.outputTokens)} out a turn`,
    `Stopped      ${stopped} replies in ${turns} turns`,
  ];
  if (fallbacks > 0) {
    lines.push(
      `The model failed in ${fallbacks} of ${turns} turns, which count as failures. Run hrdesk doctor.`,
    );
  }
  return lines.join("\n");
}
