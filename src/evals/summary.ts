import type { Exchange, Trial } from "./trial.js";

export interface TaskResult {
  id: string;
  trials: Trial[];
}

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
    perTurn: {
      roundTrips: mean("modelCalls"),
      inputTokens: mean("inputTokens"),
      outputTokens: mean("outputTokens"),
    },
  };
}
