import { randomUUID } from "node:crypto";
import type { ImportedDocument, Passage, Policies } from "../hr/policies/policy.js";
import type { Database } from "./database.js";
import type { Tables } from "./schema/index.js";
import { readSetting, writeSetting } from "./settings.js";

const VERSION = "policies.version";

export function policyStore(database: Database): Policies {
  return {
    version: () => readSetting(database, VERSION),
    applyingIn: (country = "") => readDocuments(database, ["", country]),
  };
}

export async function readDocuments(
  database: Database,
  countries?: string[],
): Promise<ImportedDocument[]> {
  const all = database.sql
    .selectFrom("policy_documents")
    .selectAll()
    .orderBy("location")
    .orderBy("country");
  const rows = await (countries ? all.where("country", "in", countries) : all).execute();
  return rows.map(toDocument);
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

function toDocument({ country, passages, ...names }: Tables["policy_documents"]): ImportedDocument {
  return { ...names, country: country || null, passages: JSON.parse(passages) as Passage[] };
}
