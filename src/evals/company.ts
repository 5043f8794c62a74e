import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Config, loadConfig } from "../app/config.js";
import { type Core, openCore } from "../app/core.js";
import { openToolbox } from "../app/toolbox.js";
import { HelpdeskError } from "../common/errors.js";
import { callerOf } from "../hr/people/callers.js";
import { type Snapshot, takeSnapshot } from "./state.js";
import type { Task } from "./task.js";

/** Thursday 1 October 2026 in every demo office. */
const NOW = "2026-10-01T09:00:00Z";

/** Runs `work` on a new demo company. Of the operator's set-up it takes the model and how it is used. */
export async function withFreshCompany<T>(
  { env, settings: { agent, selection } }: Config,
  work: (core: Core) => Promise<T>,
): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), "hrdesk-eval-"));
  try {
    const apart = { ...env, DATABASE_URL: undefined, HRDESK_HOME: home, HRDESK_NOW: NOW };
    const core = await openCore(loadConfig({ env: apart, settings: { agent, selection } }));
    return await work(core).finally(core.close);
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

/** Runs a task's set-up calls, and gives the state that its conversation starts from. */
export async function setUp(core: Core, task: Task): Promise<Snapshot> {
  try {
    await callerOf(core, task.as);
    await runSetupCalls(core, task);
    const snapshot = await takeSnapshot(core.database);
    checkColumns(task, snapshot);
    return snapshot;
  } catch (error) {
    if (!(error instanceof HelpdeskError)) throw error;
    throw new HelpdeskError("invalid_input", `Task ${task.id} cannot be run. ${error.message}`);
  }
}

async function runSetupCalls(core: Core, { setup }: Task): Promise<void> {
  if (setup.length === 0) return;
  const toolbox = openToolbox(core);
  for (const { as, tool, args } of setup) {
    const result = await toolbox.callTool(tool, args, { user: await callerOf(core, as) });
    if (!result.ok)
      throw new HelpdeskError("invalid_input", `Its set-up call ${tool} failed: ${result.error}`);
  }
}

function checkColumns({ writes }: Task, { columns }: Snapshot): void {
  for (const { table, row } of writes) {
    requireAmong([...columns.keys()], table, "table");
    for (const column of Object.keys(row))
      requireAmong(columns.get(table) ?? [], column, `column of ${table}`);
  }
}

function requireAmong(names: readonly string[], name: string, kind: string): void {
  if (names.includes(name)) return;
  throw new HelpdeskError(
    "invalid_input",
    `"${name}" is not a graded ${kind}. Use one of: ${names.join(", ")}.`,
  );
}
