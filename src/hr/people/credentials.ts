import { createHash, randomBytes } from "node:crypto";
import type { SelectQueryBuilder } from "kysely";
import type { Database } from "../../db/database.js";
import { prepared } from "../../db/prepared.js";
import type { Tables } from "../../db/tables.js";

/** Lets secret scanners, and our own sign-in, tell an API token from anything else. */
export const TOKEN_PREFIX = "hrd_";

/** A secret has 256 random bits, so its hash needs neither salt nor stretching. */
export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export type Credential = Omit<Tables["credentials"], "hash">;

type Grant = Pick<Credential, "employee_id" | "expires_at"> &
  Partial<Pick<Credential, "label" | "token_id">>;

type Moment = { kind: Credential["kind"]; now: number };

function current(
  { sql }: Database,
  { kind, now }: Moment,
): SelectQueryBuilder<Tables, "credentials", Credential> {
  return sql
    .selectFrom("credentials")
    .select(["id", "kind", "employee_id", "label", "token_id", "created_at", "expires_at"])
    .where("kind", "=", kind)
    .where("expires_at", ">", now);
}

const withHash = prepared((database, wanted: Moment & { hash: string }) =>
  current(database, wanted).where("hash", "=", wanted.hash),
);

/** API tokens and browser sessions. An expired one is never returned. */
export class Credentials {
  constructor(private readonly database: Database) {}

  /** The only time that the secret is known. */
  async issue(kind: "token" | "session", grant: Grant): Promise<{ id: string; secret: string }> {
    const id = randomBytes(6).toString("hex");
    const secret = (kind === "token" ? TOKEN_PREFIX : "") + randomBytes(32).toString("base64url");
    await this.database.sql
      .insertInto("credentials")
      .values({ ...grant, id, kind, hash: hashOf(secret), created_at: Date.now() })
      .execute();
    return { id, secret };
  }

  async find(kind: Credential["kind"], secret: string): Promise<Credential | undefined> {
    return (await withHash(this.database, { kind, now: Date.now(), hash: hashOf(secret) })).rows[0];
  }

  tokens(kind: "token" | "suspended" = "token"): Promise<Credential[]> {
    return current(this.database, { kind, now: Date.now() }).orderBy("created_at").execute();
  }

  /** After a restore, which cannot know what was revoked since its backup: ends sessions, and may suspend tokens. */
  async afterRestore({ keepTokens }: { keepTokens: boolean }): Promise<void> {
    const { sql } = this.database;
    await sql.deleteFrom("credentials").where("kind", "=", "session").execute();
    if (!keepTokens) await sql.updateTable("credentials").set({ kind: "suspended" }).execute();
  }

  /** Lets a suspended token work again. False when there is none. */
  async resume(id: string): Promise<boolean> {
    const { numUpdatedRows } = await this.database.sql
      .updateTable("credentials")
      .set({ kind: "token" })
      .where("id", "=", id)
      .where("kind", "=", "suspended")
      .where("expires_at", ">", Date.now())
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0n;
  }

  /** Ends the credential and the sessions made from it. False when there is none. */
  async revoke(id: string): Promise<boolean> {
    const { numDeletedRows } = await this.database.sql
      .deleteFrom("credentials")
      .where((eb) => eb("id", "=", id).or("token_id", "=", id))
      .executeTakeFirstOrThrow();
    return numDeletedRows > 0n;
  }

  /** Ends every token and session of one person, and counts them. */
  async revokeAllOf(employeeId: string): Promise<number> {
    const { numDeletedRows } = await this.database.sql
      .deleteFrom("credentials")
      .where("employee_id", "=", employeeId)
      .executeTakeFirstOrThrow();
    return Number(numDeletedRows);
  }

  async dropExpired(): Promise<void> {
    const { sql } = this.database;
    await sql.deleteFrom("credentials").where("expires_at", "<=", Date.now()).execute();
  }
}
