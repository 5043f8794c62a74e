import type { Fields } from "../common/json.js";
import type { AuditLog, AuditRecord } from "../pipeline/step.js";
import type { Database } from "./database.js";
import { prepared } from "./prepared.js";
import type { Tables } from "./tables.js";

const PAGE = 1000;

export interface AuditFilter {
  userId?: string | undefined;
  tool?: string | undefined;
  outcome?: string | undefined;
  requestId?: string | undefined;
  /** ISO instants; `until` is exclusive. */
  since?: string | undefined;
  until?: string | undefined;
  /** Confidential records are left out, except those that this person may see. */
  viewer?: Viewer | undefined;
  newestFirst?: boolean;
}

export interface Viewer {
  id: string;
  /** They handle confidential matters, so they see others' records as well as their own. */
  handler: boolean;
  /** Overrules `handler` for the records that it has an answer for. */
  maySee?(record: AuditRecord): boolean | undefined;
}

const saveRow = prepared(({ sql }, row: Tables["audit"]) => {
  const { args, outcome, duration_ms } = row;
  return sql
    .insertInto("audit")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ args, outcome, duration_ms }));
});

export function auditStore(
  database: Database,
): AuditLog & { read(filter: AuditFilter): AsyncGenerator<AuditRecord> } {
  return {
    async save({ id, at, userId, tool, args, outcome, durationMs, requestId, confidential }) {
      await saveRow(database, {
        id,
        at,
        user_id: userId,
        tool,
        args: JSON.stringify(args),
        outcome,
        duration_ms: durationMs,
        request_id: requestId,
        confidential: confidential ? 1 : 0,
      });
    },
    async *read(filter) {
      let rows: Tables["audit"][] = [];
      do {
        rows = await readPage(database, filter, rows.at(-1));
        yield* rows.map(toRecord).filter((record) => isShown(record, filter.viewer));
      } while (rows.length === PAGE);
    },
  };
}

function isShown(record: AuditRecord, viewer: Viewer | undefined): boolean {
  if (!record.confidential || record.userId === viewer?.id) return true;
  return viewer?.maySee?.(record) ?? viewer?.handler ?? false;
}

function readPage(
  { sql }: Database,
  filter: AuditFilter,
  after: Tables["audit"] | undefined,
): Promise<Tables["audit"][]> {
  const { userId, tool, outcome, requestId, since, until, newestFirst } = filter;
  const order = newestFirst ? "desc" : "asc";
  let rows = sql.selectFrom("audit").selectAll();
  if (userId) rows = rows.where("user_id", "=", userId);
  if (tool) rows = rows.where("tool", "=", tool);
  if (outcome) rows = rows.where("outcome", "=", outcome);
  if (requestId) rows = rows.where("request_id", "=", requestId);
  if (since) rows = rows.where("at", ">=", since);
  if (until) rows = rows.where("at", "<", until);
  if (after)
    rows = rows.where((eb) =>
      eb(eb.refTuple("at", "id"), newestFirst ? "<" : ">", eb.tuple(after.at, after.id)),
    );
  return rows.orderBy("at", order).orderBy("id", order).limit(PAGE).execute();
}

function toRecord(row: Tables["audit"]): AuditRecord {
  return {
    id: row.id,
    at: row.at,
    userId: row.user_id,
    tool: row.tool,
    args: JSON.parse(row.args) as Fields,
    outcome: row.outcome as AuditRecord["outcome"],
    durationMs: row.duration_ms,
    requestId: row.request_id,
    confidential: row.confidential === 1,
  };
}
