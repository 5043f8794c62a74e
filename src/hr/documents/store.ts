import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { sql } from "kysely";
import type { Clock } from "../../common/clock.js";
import { nextId } from "../../db/counters.js";
import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import { isHeld } from "../../db/threads.js";
import type { Claim, Document, DocumentContent, Documents } from "./document.js";

const LEASE_MS = 30_000;
const MAX_ATTEMPTS = 3;
const UNFINISHED = ["queued", "running"] as const;

type Row = Tables["documents"];

export function documentStore(database: Database, clock: Clock): Documents {
  /** Changes a job, unless another process has taken it since `row` was read. */
  async function update(row: Row, changes: Partial<Row>): Promise<void> {
    await database.sql
      .updateTable("documents")
      .set(changes)
      .where("id", "=", row.id)
      .where("attempts", "=", row.attempts)
      .execute();
  }

  function release(row: Row, status: Row["status"]): Promise<void> {
    return update(row, { status, lease_holder: null, lease_until: 0 });
  }

  async function claim(id: string): Promise<Claim | undefined> {
    await database.lock(`document:${id}`);
    const row = await database.sql
      .selectFrom("documents")
      .selectAll()
      .where("id", "=", id)
      .where("status", "in", UNFINISHED)
      .executeTakeFirst();
    if (!row || isHeld(row)) return undefined;
    if (row.attempts >= MAX_ATTEMPTS) {
      await release(row, "failed");
      return undefined;
    }
    const lease = {
      status: "running",
      attempts: row.attempts + 1,
      lease_holder: `${hostname()}:${process.pid}`,
      lease_until: Date.now() + LEASE_MS,
    } as const;
    await update(row, lease);
    return {
      document: toDocument(row),
      finish: (succeeded) => release({ ...row, ...lease }, succeeded ? "ready" : "queued"),
    };
  }

  return {
    async create({ employeeId, kind, month, content }) {
      const id = await nextId(database, "DOC");
      // A claim takes the same lock, so it cannot begin until this write has committed.
      await database.lock(`document:${id}`);
      await database.sql
        .insertInto("documents")
        .values({
          id,
          employee_id: employeeId,
          kind,
          month,
          content: JSON.stringify(content),
          file_key: randomUUID(),
          status: "queued",
          attempts: 0,
          lease_until: 0,
          created_at: clock().toISOString(),
        })
        .execute();
      return id;
    },
    async owned(employeeId, id) {
      const own = database.sql
        .selectFrom("documents")
        .selectAll()
        .where("employee_id", "=", employeeId);
      const row = await (id === undefined ? own : own.where("id", "=", id))
        .orderBy(sql`length(id)`, "desc")
        .orderBy("id", "desc")
        .limit(1)
        .executeTakeFirst();
      return row && toDocument(row);
    },
    claim: (id) => database.transaction(() => claim(id)),
    async unfinished() {
      const rows = await database.sql
        .selectFrom("documents")
        .select("id")
        .where("status", "in", UNFINISHED)
        .execute();
      return rows.map(({ id }) => id);
    },
  };
}

function toDocument(row: Row): Document {
  return {
    id: row.id,
    employeeId: row.employee_id,
    kind: row.kind,
    month: row.month,
    content: JSON.parse(row.content) as DocumentContent,
    status: row.status,
    fileKey: row.file_key,
    createdAt: new Date(row.created_at),
  };
}
