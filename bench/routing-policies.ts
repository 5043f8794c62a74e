// How many indirectly worded handbook questions the offline model answers with one search.
// npm run bench:run -- routing-policies <folder with india/ and us/> [--misses]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "../src/app/config.js";
import { openCore } from "../src/app/core.js";
import { openHelpdesk } from "../src/app/helpdesk.js";
import { importPolicies } from "../test/support/handbook.js";
import { freshEnv } from "../test/support/home.js";
import { share } from "./support/questions.js";

const [root] = process.argv.slice(2).filter((arg) => arg !== "--misses");
if (!root) throw new Error("Name the folder that holds the handbooks.");

const core = await openCore(loadConfig({ env: await freshEnv() }));
await core.database.sql.deleteFrom("policy_documents").execute();
await importPolicies(core, join(root, "india"), { country: "IN" });
await importPolicies(core, join(root, "us"), { country: "US" });
const desk = await openHelpdesk(core);

for (const set of ["held-out", "tuning"]) {
  const answerable = readFileSync(
    new URL(`search/policy-questions-${set}.tsv`, import.meta.url),
    "utf8",
  )
    .split("\n")
    .slice(1)
    .map((row) => row.split("\t"))
    .filter(([, , pattern]) => pattern);
  let searched = 0;
  for (const [country, question = ""] of answerable) {
    const { calls, pending } = await desk.ask(question, {
      as: country === "IN" ? "E1042" : "E3001",
    });
    const names = [...calls, ...pending].map(({ name }) => name).join(" ");
    if (names === "search_policies") searched++;
    else if (process.argv.includes("--misses")) console.log(`    ${question} -> ${names}`);
  }
  console.log(`One handbook search, ${set}: ${share(searched, answerable.length)}`);
}
await desk.close();
