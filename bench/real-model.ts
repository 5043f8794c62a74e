// The eval tasks on a real model, for hrdesk and for createAgent. The set-up is in docs/measurements.md.
// npm run bench:run -- real-model [--seed 1] [--skip 0] [--count 20] [--without E1001,E9001]
//   [--only hrdesk] [--out conversations.jsonl]
import { createHash } from "node:crypto";
import { appendFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { loadConfig } from "../src/app/config.js";
import { openHelpdesk } from "../src/app/helpdesk.js";
import { describeResult, describeSummary, summarise } from "../src/evals/report.js";
import { loadTasks } from "../src/evals/tasks.js";
import { runTask, type TaskResult } from "../src/evals/trial.js";
import { stockSubject } from "./real-model/stock-subject.js";

const { values: flags } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    skip: { type: "string", default: "0" },
    count: { type: "string", default: "Infinity" },
    // Each role has its own tools, so its own prompt to read in first.
    without: { type: "string", default: "" },
    only: { type: "string" },
    out: { type: "string" },
  },
});

const config = loadConfig({ settings: { agent: { modelTimeoutMs: 600_000 } } });
if (!config.env.HRDESK_MODEL?.startsWith("openai:") || !config.env.OPENAI_BASE_URL)
  throw new Error("Set HRDESK_MODEL=openai:<name> and OPENAI_BASE_URL.");

const lot = (id: string) => createHash("sha256").update(`${flags.seed}:${id}`).digest("hex");
const tasks = loadTasks()
  .sort((a, b) => lot(a.id).localeCompare(lot(b.id)))
  .slice(Number(flags.skip))
  .filter(({ as }) => !flags.without.split(",").includes(as))
  .slice(0, Number(flags.count));

const subjects = Object.entries({ hrdesk: openHelpdesk, createAgent: stockSubject })
  .filter(([name]) => name === (flags.only ?? name))
  .map(([name, subject]) => ({ name, subject, results: [] as TaskResult[] }));

for (const task of tasks) {
  for (const { name, subject, results } of subjects) {
    const result = await runTask(task, 1, { config, subject });
    results.push(result);
    console.log(`${name}: ${describeResult(result)}`);
    if (flags.out) appendFileSync(flags.out, `${JSON.stringify({ subject: name, ...result })}\n`);
  }
}
for (const { name, results } of subjects)
  console.log(`\n${name}\n${describeSummary(config.env.HRDESK_MODEL, summarise(results))}`);
