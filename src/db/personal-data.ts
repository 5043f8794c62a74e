import { type Selectable, sql } from "kysely";
import type { Fields } from "../common/json.js";
import type { Database } from "./database.js";
import type { Tables } from "./tables.js";

/** What a text column holds. Export and erasure know a table by this alone. */
export type Content =
  /** The id of the person whose row it is. The row is exported to them, and erased with them. */
  | "owner"
  /** Somebody else's id, such as an approver's. Their erasure replaces it. */
  | "person"
  /** Likewise, and they wrote the row's "words" in place of its owner. */
  | "author"
  /** The id that people and tools know the row by, such as EXP-0001. It finds the row in chats. */
  | "reference"
  /** Free text or JSON, out of which the erasure of anyone that it mentions takes their name. */
  | "text"
  | "json"
  /** Text that the owner wrote. Their erasure also finds it where a reader has pasted it. */
  | "words"
  /** It names nobody. */
  | "plain";

type Dated = `${string}_${"at" | "on" | "date"}`;
type Text<Row> = { [Column in keyof Row as string extends Row[Column] ? Column : never]: Content };

/** Numbers, unions of literals and dates name nobody, and need no declaration. */
type TextColumn<Row> = Exclude<keyof Text<Row>, Dated>;

/** What belongs to a person in one table. Most tables need only `columns`. */
export interface TableRule<Row = Fields> {
  columns: Record<TextColumn<Row>, Content>;
  /** SQL. In other people's rows, an erasure changes this column only where it holds. */
  onlyWhere?: Partial<Record<TextColumn<Row>, string>>;
  /** Secrets and bookkeeping are never exported, and confidential rows only to their owner. */
  export?: "never" | "confidential";
  /** The first and last day, by which a list in a chat may show a row without its reference. */
  period?: readonly [string, string];
  /** Tools' fields that hold a person's id, beside those that are named like such a column. */
  idFields?: readonly string[];
  /** Of a person's confidential rows, by table, those for a reader of these references. */
  disclose?(rows: Record<string, Fields[]>, readable: unknown[]): Fields;
  /** The refusal, if a person cannot be erased now. It runs in the erasure's transaction. */
  whyNotErase?(database: Database, id: string): Promise<string | undefined>;
  /** Runs before the table's usual erasure, and may run twice. `caretaker` is an id that is nobody's. */
  beforeErase?(database: Database, id: string, caretaker: string): Promise<unknown>;
  /** Deletes the files in the data folder whose rows are gone: after an erasure, and every hour. */
  sweep?(database: Database, folder: string): Promise<void>;
}

export type TableRules = { [Table in keyof Tables]?: TableRule<Selectable<Tables[Table]>> };

/** Declares several columns that name nobody. */
export function plain<Column extends string>(
  ...columns: Column[]
): Record<NoInfer<Column>, "plain"> {
  return Object.fromEntries(columns.map((column) => [column, "plain"])) as Record<Column, "plain">;
}

/** Stands where an erased person's id stood. */
export const NOBODY = "erased";

/** Erased in this order, after all others: on SQLite, every chat waits from `threads` to the commit. */
export const sharedTables = {
  settings: { columns: plain("name", "value") },
  counters: { columns: { name: "plain" } },
  embeddings: { columns: plain("id", "vector") },
  ledger: {
    columns: { user_id: "owner", result: "json", ...plain("key", "thread_id", "call_id") },
    export: "never",
  },
  audit: {
    columns: {
      user_id: "owner",
      args: "json",
      ...plain("id", "at", "tool", "outcome", "request_id"),
    },
    // Their records stay, with no name and no arguments.
    beforeErase: ({ sql: db }, id) =>
      db
        .updateTable("audit")
        .set({ user_id: NOBODY, args: "{}", request_id: null })
        .where("user_id", "=", id)
        .execute(),
  },
  threads: {
    // The metadata is rewritten with its conversation.
    columns: { owner_id: "owner", ...plain("id", "metadata", "lease_holder") },
    export: "never",
    // They are deleted one by one, each with its checkpoints.
    beforeErase: ({ sql: db }, id, caretaker) =>
      db.updateTable("threads").set({ owner_id: caretaker }).where("owner_id", "=", id).execute(),
  },
  runs: { columns: { employee_id: "owner", ...plain("id", "thread_id") }, export: "never" },
  rate_limits: {
    columns: { key: "plain" },
    // A key ends in ":<id>". Another's that does so too merely starts its count afresh.
    beforeErase: ({ sql: db }, id) =>
      db
        .deleteFrom("rate_limits")
        .where(sql<string>`substr(key, length(key) - length(${id}))`, "=", `:${id}`)
        .execute(),
  },
} satisfies TableRules;
