import type { AuditLog, AuditRecord } from "../runtime/ports.js";
import type { Fields } from "../runtime/result.js";
import type { Database } from "./database.js";
import type { Tables } from "./schema/index.js";

const PAGE = 1000;

export interface AuditFilter {
  userId?: string | undefined;
  tool?: string | undefined;
  outcome?: string | undefined;
  requestId?: string | undefined;
  /** ISO instants; `until` is exclusive. */
  since?: string | undefined;
  until?: string | undefined;
  /** Confidential records are left out, except this person's own, or all of them for a handler. */
  viewer?: { id: string; handler: boolean } | undefined;
  newestFirst?: boolean;
}

export interface AuditStore extends AuditLog {
  read(filter: AuditFilter): AsyncGenerator<AuditRecord>;
}

export function auditStore(database: Database): AuditStore {
  return {
    async save({ id, at, userId, tool, args, outcome, durationMs, requestId, confidential }) {
      const ending = { outcome, duration_ms: durationMs };
      await database.sql
        .insertInto("audit")
        .values({
          id,
          at,
          user_id: userId,
          tool,
          args: JSON.stringify(args),
          request_id: requestId,
          confidential: confidential ? 1 : 0,
          ...ending,
        })
        .onConflict((conflict) => conflict.column("id").doUpdateSet(ending))
        .execute();
    },
    async *read(filter) {
      let rows: Tables["audit"][] = [];
      do {
        rows = await readPage(database, filter, rows.at(-1));
        yield* rows.map(toRecord);
      } while (rows.length === PAGE);
    },
  };
}

function readPage(
  { sql }: Database,
  filter: AuditFilter,
  after: Tables["audit"] | undefined,
): Promise<Tables["audit"][]> {
  const { userId, tool, outcome, requestId, since, until, viewer, newestFirst } = filter;
  const order = newestFirst ? "desc" : "asc";
  return sql
    .selectFrom("audit")
    .selectAll()
    .where((eb) => {
      const own = viewer ? [eb("user_id", "=", viewer.id)] : [];
      const conditions = [
        userId && eb("user_id", "=", userId),
        tool && eb("tool", "=", tool),
        outcome && eb("outcome", "=", outcome),
        requestId && eb("request_id", "=", requestId),
        since && eb("at", ">=", since),
        until && eb("at", "<", until),
        !viewer?.handler && eb.or([eb("confidential", "=", 0), ...own]),
        after && eb(eb.refTuple("at", "id"), newestFirst ? "<" : ">", eb.tuple(after.at, after.id)),
      ];
      return eb.and(conditions.filter((condition) => typeof condition === "object"));
    })
    .orderBy("at", order)
    .orderBy("id", order)
    .limit(PAGE)
    .execute();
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
