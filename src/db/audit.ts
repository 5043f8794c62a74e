import type { Fields } from "../common/json.js";
import type { AuditLog, AuditRecord } from "../pipeline/step.js";
import type { Database } from "./database.js";
import type { Tables } from "./tables.js";

const PAGE = 1000;
const CASE_TOOLS = ["report_concern", "get_cases", "reply_to_case", "set_case_readers"];

export interface AuditFilter {
  userId?: string | undefined;
  tool?: string | undefined;
  outcome?: string | undefined;
  requestId?: string | undefined;
  /** ISO instants; `until` is exclusive. */
  since?: string | undefined;
  until?: string | undefined;
  /**
   * Confidential records are left out, except this person's own. A handler also gets those about
   * the `cases` that they read, and those of the operator's own confidential tools.
   */
  viewer?: { id: string; handler: boolean; cases?: readonly string[] } | undefined;
  newestFirst?: boolean;
}

export interface AuditStore extends AuditLog {
  read(filter: AuditFilter): AsyncGenerator<AuditRecord>;
}

export function auditStore(database: Database): AuditStore {
  return {
    async save({ id, at, userId, tool, args, outcome, durationMs, requestId, confidential }) {
      const ending = { args: JSON.stringify(args), outcome, duration_ms: durationMs };
      await database.sql
        .insertInto("audit")
        .values({
          id,
          at,
          user_id: userId,
          tool,
          request_id: requestId,
          confidential: confidential ? 1 : 0,
          ...ending,
        })
        .onConflict((conflict) => conflict.column("id").doUpdateSet(ending))
        .execute();
    },
    async *read(filter) {
      const mayBeSeen = await sightOf(database, filter.viewer);
      let rows: Tables["audit"][] = [];
      do {
        rows = await readPage(database, filter, rows.at(-1));
        yield* rows.map(toRecord).filter(mayBeSeen);
      } while (rows.length === PAGE);
    },
  };
}

/** An anonymous author's records are left out whole: their times alone could say whose they are. */
async function sightOf(
  { sql }: Database,
  viewer: AuditFilter["viewer"],
): Promise<(record: AuditRecord) => boolean> {
  const cases = viewer?.cases?.length
    ? await sql
        .selectFrom("cases")
        .select(["id", "employee_id", "anonymous"])
        .where("id", "in", viewer.cases)
        .execute()
    : [];
  const handled = new Map(cases.map((one) => [one.id, one]));
  return ({ confidential, userId, tool, outcome, args }) => {
    if (!confidential || userId === viewer?.id) return true;
    // An unknown tool is confidential when its name is a slip for one that is.
    if (!CASE_TOOLS.includes(tool) && outcome !== "unknown_tool") return viewer?.handler ?? false;
    const about = handled.get(String(args.case_id).trim().toUpperCase());
    return about !== undefined && !(about.anonymous && about.employee_id === userId);
  };
}

function readPage(
  { sql }: Database,
  filter: AuditFilter,
  after: Tables["audit"] | undefined,
): Promise<Tables["audit"][]> {
  const { userId, tool, outcome, requestId, since, until, newestFirst } = filter;
  const order = newestFirst ? "desc" : "asc";
  return sql
    .selectFrom("audit")
    .selectAll()
    .where((eb) => {
      const conditions = [
        userId && eb("user_id", "=", userId),
        tool && eb("tool", "=", tool),
        outcome && eb("outcome", "=", outcome),
        requestId && eb("request_id", "=", requestId),
        since && eb("at", ">=", since),
        until && eb("at", "<", until),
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
