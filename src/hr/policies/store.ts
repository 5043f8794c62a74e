import { randomUUID } from "node:crypto";
import { type AliasedRawBuilder, sql } from "kysely";
import { giveWay, pacedMap } from "../../common/async.js";
import { type Database, readSetting, writeSetting } from "../../db/database.js";
import type { Tables } from "../../db/tables.js";
import type { ImportedDocument, Passage, PolicyDocument } from "./policy.js";

const VERSION = "policies.version";

const DOCUMENTS_AT_ONCE = 100;
/** A document may be tens of megabytes, so only its start comes with it, and the rest in pieces. */
const CHARACTERS = { start: 20_000, piece: 1_000_000 };
const PARSED_AT_ONCE = 100_000;
/** It cannot be inside a passage's text, where every quote is escaped. */
const BETWEEN_PASSAGES = ',{"headings":';

type Row = Tables["policy_documents"];

/** Changes whenever any policy does. */
export function policiesVersion(database: Database): Promise<string | undefined> {
  return readSetting(database, VERSION);
}

/** The countries that have documents of their own, and null if there are some for everyone. */
export async function audiences(database: Database): Promise<(string | null)[]> {
  const rows = await database.sql
    .selectFrom("policy_documents")
    .select("country")
    .distinct()
    .execute();
  return rows.map(({ country }) => country || null);
}

/** One country's own documents, or with null those for everyone. */
export async function documentsOf(
  database: Database,
  country: string | null,
): Promise<PolicyDocument[]> {
  const before = await policiesVersion(database);
  const rows = await rowsOf(database, country ?? "");
  // An import between two reads would have left parts of two editions.
  if ((await policiesVersion(database)) !== before) return documentsOf(database, country);
  const documents: PolicyDocument[] = [];
  for (const [at, { passages, ...names }] of rows.entries()) {
    const parts = await pacedMap(listsIn(passages), (list) => JSON.parse(list) as Passage[]);
    documents.push({ ...names, country, passages: parts.flat() });
    if (at % DOCUMENTS_AT_ONCE === 0 || parts.length > 1) await giveWay();
  }
  return documents;
}

/** Read in short steps, since SQLite answers on the event loop. */
async function rowsOf(database: Database, country: string): Promise<Row[]> {
  const documents = database.sql.selectFrom("policy_documents").where("country", "=", country);
  const part = (from: number, length: number): AliasedRawBuilder<string, "passages"> =>
    sql<string>`substr(passages, ${sql.lit(from + 1)}, ${sql.lit(length)})`.as("passages");
  const rows: Row[] = [];
  for (let page: Row[] | undefined; !page || page.length === DOCUMENTS_AT_ONCE;) {
    page = await documents
      .select(["country", "origin", "location", "source", part(0, CHARACTERS.start)])
      .where("location", ">", rows.at(-1)?.location ?? "")
      .orderBy("location")
      .limit(DOCUMENTS_AT_ONCE)
      .execute();
    rows.push(...page);
    await giveWay();
  }
  for (const row of rows.filter(({ passages }) => passages.length >= CHARACTERS.start)) {
    for (let from = CHARACTERS.start; ; from += CHARACTERS.piece) {
      const next = await documents
        .select(part(from, CHARACTERS.piece))
        .where("location", "=", row.location)
        .executeTakeFirst();
      row.passages += next?.passages ?? "";
      await giveWay();
      if (!next || next.passages.length < CHARACTERS.piece) break;
    }
  }
  return rows;
}

/** Cuts a long JSON list of passages into shorter ones. */
function* listsIn(json: string): Generator<string> {
  for (let from = 1; from < json.length;) {
    const found = json.indexOf(BETWEEN_PASSAGES, from + PARSED_AT_ONCE);
    const to = found < 0 ? json.length - 1 : found;
    yield `[${json.slice(from, to)}]`;
    from = to + 1;
  }
}

/** Every country's documents at once, for an import. */
export async function readDocuments(database: Database): Promise<ImportedDocument[]> {
  const rows = await database.sql
    .selectFrom("policy_documents")
    .selectAll()
    .orderBy("location")
    .orderBy("country")
    .execute();
  return rows.map((row) => ({
    ...row,
    country: row.country || null,
    passages: JSON.parse(row.passages) as Passage[],
  }));
}

/** Call it inside a transaction. */
export async function exchangeDocuments(
  database: Database,
  outgoing: readonly ImportedDocument[],
  incoming: readonly ImportedDocument[],
): Promise<void> {
  for (const { country, location } of outgoing) {
    await database.sql
      .deleteFrom("policy_documents")
      .where("country", "=", country ?? "")
      .where("location", "=", location)
      .execute();
  }
  for (const { country, passages, ...names } of incoming) {
    await database.sql
      .insertInto("policy_documents")
      .values({ ...names, country: country ?? "", passages: JSON.stringify(passages) })
      .execute();
  }
  await writeSetting(database, VERSION, randomUUID());
}
