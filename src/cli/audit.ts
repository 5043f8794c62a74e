import { once } from "node:events";
import { type Command, InvalidArgumentError } from "commander";
import pc from "picocolors";
import type { Core } from "../app/core.js";
import type { AuditFilter, Viewer } from "../db/audit.js";
import type { AuditRecord } from "../pipeline/step.js";
import { printable } from "./terminal.js";
import { withCore } from "./with-core.js";

const USUAL_LIMIT = 50;

interface AuditFlags extends Pick<
  AuditFilter,
  "tool" | "outcome" | "requestId" | "since" | "until"
> {
  as?: string;
  user?: string;
  limit?: number;
  json?: boolean;
  jsonl?: boolean;
}

export function addAuditCommand(program: Command): void {
  program
    .command("audit")
    .description("show the record of tool calls, newest first")
    .option("--user <id>", "only this employee's calls")
    .option("--tool <name>", "only calls of this tool")
    .option("--outcome <outcome>", "ok, duplicate, started or an error code")
    .option("--request-id <id>", "only this request's calls")
    .option("--since <time>", "from this ISO date or instant", instant)
    .option("--until <time>", "before this ISO date or instant", instant)
    .option(
      "--limit <count>",
      `at most this many (default ${USUAL_LIMIT}; as JSON Lines, all)`,
      count,
    )
    .option("--as <id>", "add the confidential records that this author or handler may see")
    .option("--jsonl", "export JSON Lines")
    .option("--json", "the same as --jsonl")
    .action(audit);
}

async function audit({ as, user, json, jsonl, limit, ...filter }: AuditFlags): Promise<void> {
  const { auditStore } = await import("../db/audit.js");
  const exporting = json || jsonl;
  await withCore(async (core) => {
    const viewer = as === undefined ? undefined : await viewerOf(core, as);
    const most = limit ?? (exporting ? Infinity : USUAL_LIMIT);
    let shown = 0;
    const wanted = { ...filter, userId: user, viewer, newestFirst: true };
    for await (const record of auditStore(core.database).read(wanted)) {
      if (shown++ === most)
        return console.error(pc.dim("There are more. Raise --limit to see them."));
      const line = exporting ? JSON.stringify(record) : toLine(record);
      if (!process.stdout.write(`${line}\n`)) await once(process.stdout, "drain");
    }
    if (shown === 0) console.error(pc.dim("No records."));
  });
}

async function viewerOf(core: Core, as: string): Promise<Viewer> {
  const { callerOf } = await import("../hr/people/callers.js");
  const { auditSight } = await import("../hr/cases/tables.js");
  const { id, roles } = await callerOf(core, as);
  const { tools, readBy } = core.hr().cases;
  const maySee = await auditSight(core.database, tools, await readBy(id));
  return { id, handler: roles.includes("handler"), maySee };
}

function toLine({ at, userId, tool, outcome, durationMs, args, requestId }: AuditRecord): string {
  const colour = outcome === "ok" || outcome === "duplicate" ? pc.green : pc.red;
  const request = pc.dim(printable(requestId ?? ""));
  return [
    pc.dim(at),
    printable(userId),
    pc.bold(tool),
    colour(outcome),
    `${durationMs} ms`,
    printable(JSON.stringify(args)),
    request,
  ].join("  ");
}

function instant(text: string): string {
  if (/^\d{4}-\d\d-\d\d(T|$)/.test(text) && !Number.isNaN(Date.parse(text)))
    return new Date(text).toISOString();
  throw new InvalidArgumentError("Use 2027-01-31 or 2027-01-31T09:00:00Z.");
}

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Use a whole number above zero.");
}
