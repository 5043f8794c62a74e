// Policy search, through the whole pipeline, on model-written questions about two public handbooks.
// npm run bench:run -- policies <folder with india/ and us/> [--set tuning] [--misses]
//   [--embeddings <url> --model <name>]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "csv-parse/sync";
import { loadConfig } from "../src/app/config.js";
import { openCore } from "../src/app/core.js";
import { openHelpdesk } from "../src/app/helpdesk.js";
import type { Found } from "../src/hr/policies/policy-index.js";
import { importPolicies } from "../test/support/handbook.js";
import { freshEnv } from "../test/support/home.js";
import { EMBEDDINGS_OPTIONS, selectionFor, timeEach } from "./search/support.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    set: { type: "string", default: "held-out" },
    misses: { type: "boolean" },
    ...EMBEDDINGS_OPTIONS,
  },
});
const [root] = positionals;
if (!root) throw new Error("Name the folder that holds the handbooks.");

// The demo's people ask, with the real handbooks in place of the sample one.
const ASKERS: Record<string, string> = { IN: "E1042", US: "E3001" };
const core = await openCore(
  loadConfig({ env: await freshEnv(), settings: { selection: selectionFor(values) } }),
);
await core.database.sql.deleteFrom("policy_documents").execute();
await importPolicies(core, join(root, "india"), { country: "IN" });
await importPolicies(core, join(root, "us"), { country: "US" });
const desk = await openHelpdesk(core);

// A row with no pattern is a question that its handbook does not answer.
const file = new URL(`search/policy-questions-${values.set}.tsv`, import.meta.url);
const rows = parse(readFileSync(file), { delimiter: "\t", quote: false, from: 2 }) as [
  string,
  string,
  string,
][];

const tally = {
  answerable: 0,
  first: 0,
  topThree: 0,
  refused: 0,
  unanswerable: 0,
  wronglyAnswered: 0,
};

async function search([country, query]: (typeof rows)[number]): Promise<Found[]> {
  // Two people ask every question, far faster than anyone may.
  await core.database.sql.deleteFrom("rate_limits").execute();
  const result = await desk.callTool("search_policies", { query }, { as: ASKERS[country] });
  if (!result.ok && result.code !== "not_found") throw new Error(result.error);
  return (result.results ?? []) as Found[];
}

const times = await timeEach(rows, async (row) => {
  const [, question, pattern] = row;
  const found = await search(row);
  const place = found.findIndex(({ heading, text }) =>
    new RegExp(pattern).test(`${heading} ${text}`),
  );
  if (pattern) {
    tally.answerable++;
    if (place === 0) tally.first++;
    if (place >= 0) tally.topThree++;
    if (found.length === 0) tally.refused++;
  } else {
    tally.unanswerable++;
    if (found.length > 0) tally.wronglyAnswered++;
  }
  const isMiss = pattern ? place < 0 : found.length > 0;
  if (values.misses && isMiss)
    console.log(
      question,
      found.map(({ heading }) => heading),
    );
});
console.log(tally, times);
await desk.close();
