import { type Command, InvalidArgumentError } from "commander";
import type { TaskResult } from "../evals/trial.js";
import { printable } from "./terminal.js";

const USUAL_TRIALS = 3;

interface EvalFlags {
  tasks?: string;
  filter?: string;
  trials?: number;
  min?: number;
  json?: boolean;
}

export function addEvalCommand(program: Command): void {
  program
    .command("eval")
    .description("grade the configured model on tasks, each on a fresh demo company")
    .option("--tasks <path>", "your own tasks: a JSON file, or a folder of them")
    .option("--filter <text>", "only the tasks whose id contains this")
    .option("-k, --trials <k>", "runs of each task (default: 3, or 1 offline)", wholeNumber(1, 100))
    .option("--min <percent>", "exit 1 if pass^1 is lower", wholeNumber(0, 100))
    .option("--json", "print the summary and every conversation as JSON")
    .action(async (flags: EvalFlags) => {
      // Stopping in good order removes the temporary company.
      const stop = new AbortController();
      process.once("SIGINT", () => stop.abort());
      await evaluate(flags, stop.signal).catch((error: unknown) => {
        if (!stop.signal.aborted) throw error;
        process.exitCode = 130;
      });
    });
}

async function evaluate(flags: EvalFlags, signal: AbortSignal): Promise<void> {
  const { loadConfig } = await import("../app/config.js");
  const { checkTasks, runTask } = await import("../evals/trial.js");
  const { filterTasks, loadTasks } = await import("../evals/tasks.js");
  const { describeResult, describeSummary, summarise } = await import("../evals/report.js");
  const options = { config: loadConfig(), signal };
  const model = options.config.env.HRDESK_MODEL || "offline";
  // The offline model always answers the same.
  const k = flags.trials ?? (model === "offline" ? 1 : USUAL_TRIALS);
  const tasks = filterTasks(loadTasks(flags.tasks), flags.filter ?? "");
  if (flags.tasks) await checkTasks(tasks, options);

  const results: TaskResult[] = [];
  for (const task of tasks) {
    const result = await runTask(task, k, options);
    results.push(result);
    if (!flags.json) console.log(printable(describeResult(result)));
  }
  const summary = summarise(results);
  if (flags.json) console.log(JSON.stringify({ model, ...summary, results }, null, 2));
  else console.log(`\n${describeSummary(model, summary)}`);
  if (summary.pass1 < (flags.min ?? 0) / 100) {
    console.error(`pass^1 is under ${flags.min}%.`);
    process.exitCode = 1;
  }
}

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}
