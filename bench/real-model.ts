// Eval tasks on a real model, for hrdesk and for createAgent. The set-up is in docs/measurements.md.
// npm run bench:run -- real-model [--tasks evals] [--only hrdesk] [--out conversations.jsonl]
import { appendFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { loadConfig } from "../src/app/config.js";
import { openHelpdesk } from "../src/app/helpdesk.js";
import { withFreshCompany } from "../src/evals/company.js";
import { describeResult, describeSummary, summarise } from "../src/evals/report.js";
import { loadTasks, type Task } from "../src/evals/tasks.js";
import { runTask, type TaskResult } from "../src/evals/trial.js";
import { callerOf } from "../src/hr/people/callers.js";
import { recorded } from "./real-model/recording.js";
import { stockSubject } from "./real-model/stock-subject.js";

const UNTUNED = fileURLToPath(new URL("real-model/tasks", import.meta.url));

const { values: flags } = parseArgs({
  options: {
    tasks: { type: "string", default: UNTUNED },
    only: { type: "string" },
    out: { type: "string" },
  },
});

const config = loadConfig({ settings: { agent: { modelTimeoutMs: 600_000 } } });
if (!config.env.HRDESK_MODEL?.startsWith("openai:") || !config.env.OPENAI_BASE_URL)
  throw new Error("Set HRDESK_MODEL=openai:<name> and OPENAI_BASE_URL.");

const tasks = await groupedByRoles(loadTasks(flags.tasks));
const subjects = Object.entries({ hrdesk: openHelpdesk, createAgent: stockSubject })
  .filter(([name]) => name === (flags.only ?? name))
  .map(([name, open]) => ({ name, open, results: [] as TaskResult[] }));
if (subjects.length === 0) throw new Error("--only takes hrdesk or createAgent.");

for (const task of tasks) {
  for (const { name, open, results } of subjects) {
    const { subject, recording } = recorded(open);
    const result = await runTask(task, 1, { config, subject });
    results.push(result);
    console.log(`${name}: ${describeResult(result)}`);
    if (flags.out)
      appendFileSync(flags.out, `${JSON.stringify({ subject: name, ...result, ...recording })}\n`);
  }
}
for (const { name, results } of subjects)
  console.log(`\n${name}\n${describeSummary(config.env.HRDESK_MODEL, summarise(results))}`);

/** Roles decide the tools, and a CPU takes minutes to read a new list of them. */
function groupedByRoles(all: readonly Task[]): Promise<Task[]> {
  return withFreshCompany(config, async (core) => {
    const keys = new Map<string, string>();
    for (const { as } of all) keys.set(as, `${(await callerOf(core, as)).roles.join()} ${as}`);
    return all.toSorted((a, b) => keys.get(a.as)!.localeCompare(keys.get(b.as)!));
  });
}
