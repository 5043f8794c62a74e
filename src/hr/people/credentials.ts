import { createHash, randomBytes } from "node:crypto";
import type { Database } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";

/** Lets secret scanners, and our own sign-in, tell an API token from anything else. */
export const TOKEN_PREFIX = "hrd_";

function newSecret(prefix = ""): string {
  return prefix + randomBytes(32).toString("base64url");
}

/** A secret has 256 random bits, so its hash needs neither salt nor stretching. */
export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export type Credential = Omit<Tables["credentials"], "hash">;

type Kind = "token" | "session";
type Grant = Pick<Credential, "employee_id" | "expires_at"> &
  Partial<Pick<Credential, "label" | "token_id">>;

/** API tokens and browser sessions. An expired one is never returned. */
export interface Credentials {
  /** The only time that the secret is known. */
  issue(kind: Kind, grant: Grant): Promise<{ id: string; secret: string }>;
  find(kind: Credential["kind"], secret: string): Promise<Credential | undefined>;
  tokens(kind?: "token" | "suspended"): Promise<Credential[]>;
  /** After a restore, which cannot know what was revoked since its backup: ends sessions, and may suspend tokens. */
  afterRestore(options: { keepTokens: boolean }): Promise<void>;
  /** Lets a suspended token work again. False when there is none. */
  resume(id: string): Promise<boolean>;
  /** Ends the credential and the sessions made from it. False when there is none. */
  revoke(id: string): Promise<boolean>;
  /** Ends every token and session of one person, and counts them. */
  revokeAllOf(employeeId: string): Promise<number>;
  dropExpired(): Promise<void>;
}

const COLUMNS = [
  "id",
  "kind",
  "employee_id",
  "label",
  "token_id",
  "created_at",
  "expires_at",
] as const;

export function credentialStore(database: Database): Credentials {
  // oxlint-disable-next-line typescript/explicit-function-return-type -- a Kysely builder
  const current = (kind: Credential["kind"]) =>
    database.sql
      .selectFrom("credentials")
      .select(COLUMNS)
      .where("kind", "=", kind)
      .where("expires_at", ">", Date.now());

  return {
    async issue(kind, grant) {
      const id = randomBytes(6).toString("hex");
      const secret = newSecret(kind === "token" ? TOKEN_PREFIX : "");
      await database.sql
        .insertInto("credentials")
        .values({ ...grant, id, kind, hash: hashOf(secret), created_at: Date.now() })
        .execute();
      return { id, secret };
    },
    find: (kind, secret) => current(kind).where("hash", "=", hashOf(secret)).executeTakeFirst(),
    tokens: (kind = "token") => current(kind).orderBy("created_at").execute(),
    async afterRestore({ keepTokens }) {
      await database.sql.deleteFrom("credentials").where("kind", "=", "session").execute();
      if (!keepTokens)
        await database.sql.updateTable("credentials").set({ kind: "suspended" }).execute();
    },
    async resume(id) {
      const { numUpdatedRows } = await database.sql
        .updateTable("credentials")
        .set({ kind: "token" })
        .where("id", "=", id)
        .where("kind", "=", "suspended")
        .where("expires_at", ">", Date.now())
        .executeTakeFirstOrThrow();
      return numUpdatedRows > 0n;
    },
    async revoke(id) {
      const { numDeletedRows } = await database.sql
        .deleteFrom("credentials")
        .where((where) => where.or([where("id", "=", id), where("token_id", "=", id)]))
        .executeTakeFirstOrThrow();
      return numDeletedRows > 0n;
    },
    async revokeAllOf(employeeId) {
      const { numDeletedRows } = await database.sql
        .deleteFrom("credentials")
        .where("employee_id", "=", employeeId)
        .executeTakeFirstOrThrow();
      return Number(numDeletedRows);
    },
    async dropExpired() {
      await database.sql.deleteFrom("credentials").where("expires_at", "<=", Date.now()).execute();
    },
  };
}
