import { createTables, EMBEDDINGS_TABLE } from "../../db/migrations.js";

export const policies = createTables(
  `create table policy_documents (
    country text not null, location text not null, origin text not null, source text not null,
    passages text not null, primary key (country, location))`,
  EMBEDDINGS_TABLE,
);
