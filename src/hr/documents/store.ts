import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { sql } from "kysely";
import type { Clock } from "../../common/dates.js";
import { nextId } from "../../db/counters.js";
import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import { isHeld } from "../../db/threads.js";
import type { Document, DocumentContent, NewDocument } from "./document.js";

const LEASE_MS = 30_000;
const MAX_ATTEMPTS = 3;
const UNFINISHED = ["queued", "running"] as const;

type Row = Tables["documents"];

/** A job that one process holds, until it finishes, dies or runs out of time. */
interface Claim {
  document: Document;
  /** A failed job goes back in the queue while it has attempts left. */
  finish(succeeded: boolean): Promise<void>;
}

export class DocumentStore {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Queues the job, and returns its id. */
  async create(document: NewDocument): Promise<string> {
    const id = await nextId(this.database, "DOC");
    // A claim takes the same lock, so it cannot begin until this write has committed.
    await this.database.lock(`document:${id}`);
    await this.database.sql
      .insertInto("documents")
      .values({
        ...document,
        id,
        content: JSON.stringify(document.content),
        file_key: randomUUID(),
        status: "queued",
        attempts: 0,
        lease_until: 0,
        created_at: this.clock().toISOString(),
      })
      .execute();
    return id;
  }

  /** One of this person's own documents: without `id`, the latest. */
  async owned(employeeId: string, id?: string): Promise<Document | undefined> {
    const own = this.database.sql.selectFrom("documents").where("employee_id", "=", employeeId);
    const row = await (id === undefined ? own : own.where("id", "=", id))
      .selectAll()
      .orderBy(sql`length(id)`, "desc")
      .orderBy("id", "desc")
      .limit(1)
      .executeTakeFirst();
    return row && toDocument(row);
  }

  /** Waits for the write that queued the job. Undefined if it is done, held, or was rolled back. */
  claim(id: string): Promise<Claim | undefined> {
    return this.database.transaction(async () => {
      await this.database.lock(`document:${id}`);
      const row = await this.database.sql
        .selectFrom("documents")
        .selectAll()
        .where("id", "=", id)
        .where("status", "in", UNFINISHED)
        .executeTakeFirst();
      if (!row || isHeld(row)) return undefined;
      if (row.attempts >= MAX_ATTEMPTS) {
        await this.release(row, "failed");
        return undefined;
      }
      const lease = {
        status: "running",
        attempts: row.attempts + 1,
        lease_holder: `${hostname()}:${process.pid}`,
        lease_until: Date.now() + LEASE_MS,
      } as const;
      await this.update(row, lease);
      return {
        document: toDocument(row),
        finish: (succeeded) => this.release({ ...row, ...lease }, succeeded ? "ready" : "queued"),
      };
    });
  }

  /** Jobs that are neither ready nor failed. */
  async unfinished(): Promise<string[]> {
    const rows = await this.database.sql
      .selectFrom("documents")
      .select("id")
      .where("status", "in", UNFINISHED)
      .execute();
    return rows.map(({ id }) => id);
  }

  private release(row: Row, status: Row["status"]): Promise<void> {
    return this.update(row, { status, lease_holder: null, lease_until: 0 });
  }

  /** Changes a job, unless another process has taken it since `row` was read. */
  private async update(row: Row, changes: Partial<Row>): Promise<void> {
    await this.database.sql
      .updateTable("documents")
      .set(changes)
      .where("id", "=", row.id)
      .where("attempts", "=", row.attempts)
      .execute();
  }
}

function toDocument(row: Row): Document {
  return { ...row, content: JSON.parse(row.content) as DocumentContent };
}
