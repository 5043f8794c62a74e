import { setUp, withFreshCompany } from "./company.js";
import type { TaskResult } from "./summary.js";
import type { Task } from "./task.js";
import { runTrial, type Trial, type TrialOptions } from "./trial.js";

/** Finds a task that cannot be run before a model is paid for the others. */
export async function checkTasks(tasks: readonly Task[], options: TrialOptions): Promise<void> {
  for (const task of tasks) {
    options.signal?.throwIfAborted();
    await withFreshCompany(options.config, (core) => setUp(core, task));
  }
}

export async function runTask(task: Task, k: number, options: TrialOptions): Promise<TaskResult> {
  const trials: Trial[] = [];
  while (trials.length < k) trials.push(await runTrial(task, options));
  return { id: task.id, trials };
}
