// Tool search, through desk.searchTools, with the built-in tools among the candidates.
// It uses the encoder if that is set up. With HRDESK_ENCODER=off it goes by words.
// npm run bench:run -- tool-search <catalogues> [--half tuning] [--embeddings <url> --model <name>]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createHelpdesk, type Tool } from "../src/index.js";
import { legalToolName } from "../src/pipeline/tool.js";
import { freshEnv } from "../test/support/home.js";
import {
  EMBEDDINGS_OPTIONS,
  mean,
  readJsonLines,
  readTools,
  selectionFor,
  timeEach,
} from "./search/support.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    half: { type: "string", default: "held-out" },
    ...EMBEDDINGS_OPTIONS,
    "skip-speed": { type: "boolean" },
  },
});
const [root] = positionals;
if (!root) throw new Error("Name the folder that holds the catalogues.");
const env = await freshEnv({ HRDESK_LOG: "warn" });
const open = (tools: Tool[]) =>
  createHelpdesk({ tools, env, settings: { selection: selectionFor(values) } });

/** Odd lines were used for tuning. Even lines are the ones to report. */
function queriesOf(catalogue: string) {
  const all = readJsonLines<{ query: string; tools: string[] }>(
    join(root!, catalogue, "queries.jsonl"),
  );
  return all.filter((_, index) => index % 2 === (values.half === "tuning" ? 0 : 1));
}

const gain = (hits: boolean[]) =>
  hits.reduce((sum, hit, at) => sum + Number(hit) / Math.log2(at + 2), 0);

for (const catalogue of ["toole", "bfcl-live", "livemcpbench"]) {
  const desk = await open(readTools(join(root, catalogue)));
  const [ndcg, recall]: [number[], number[]] = [[], []];
  for (const { query, tools } of queriesOf(catalogue)) {
    const wanted = new Set(tools.map(legalToolName));
    const hits = (await desk.searchTools(query, { limit: 5 })).map(({ name }) => wanted.has(name));
    ndcg.push(gain(hits) / gain(Array(Math.min(5, wanted.size)).fill(true)));
    recall.push(hits.filter(Boolean).length / wanted.size);
  }
  console.log(
    `${catalogue}: ${ndcg.length} queries, nDCG@5 ${mean(ndcg).toFixed(3)}, recall@5 ${mean(recall).toFixed(3)}`,
  );
  await desk.close();
}

if (!values["skip-speed"]) {
  const catalogues = ["toole", "bfcl-live", "livemcpbench", "github-mcp", "stackone-hr"];
  const copies = ["a", "b", "c", "d"].flatMap((copy) =>
    catalogues.flatMap((catalogue) => readTools(join(root, catalogue), `${copy}_${catalogue[0]}_`)),
  );
  const desk = await open(copies.slice(0, 5000));
  const start = performance.now();
  await desk.searchTools("warm up");
  const first = Math.round(performance.now() - start);
  const queries = [...queriesOf("toole").slice(0, 300), ...queriesOf("bfcl-live")];
  const times = await timeEach(queries, ({ query }) => desk.searchTools(query));
  console.log(`5,000 tools: ${times}; the first search, which builds the index, ${first} ms`);
  await desk.close();
}
