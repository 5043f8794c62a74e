// What the first search of a large handbook costs its asker, and everyone else.
// npm run bench:run -- policy-index [--passages 6000] [--documents 300] [--embeddings]
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { parseArgs } from "node:util";
import { Worker } from "node:worker_threads";
import { loadConfig } from "../src/app/config.js";
import { openCore } from "../src/app/core.js";
import { openHelpdesk } from "../src/app/helpdesk.js";
import { saveEdition } from "../src/hr/policies/import/edition.js";
import { freshEnv } from "../test/support/home.js";

const { values } = parseArgs({
  options: {
    passages: { type: "string", default: "6000" },
    documents: { type: "string", default: "300" },
    embeddings: { type: "boolean" },
  },
});

// In a thread, so that its own work is not counted as a stall.
const ENDPOINT = `
  const server = require("node:http").createServer(async (request, response) => {
    const { input } = await require("node:stream/consumers").json(request);
    const embedding = () => Array.from({ length: 384 }, Math.random);
    response.end(JSON.stringify({ data: input.map(() => ({ embedding: embedding() })) }));
  });
  server.listen(0, "127.0.0.1", () =>
    require("node:worker_threads").parentPort.postMessage(server.address().port));`;
const endpoint = values.embeddings ? new Worker(ENDPOINT, { eval: true, execArgv: [] }) : undefined;
const selection = endpoint && {
  embeddings: { url: `http://127.0.0.1:${await once(endpoint, "message")}`, model: "random" },
};

const core = await openCore(loadConfig({ env: await freshEnv(), settings: { selection } }));
const sentences = readFileSync("demo/handbook/handbook.md", "utf8").match(/^[A-Z].{60,}$/gm)!;
const each = Math.ceil(Number(values.passages) / Number(values.documents));
await saveEdition(core.database, {
  origin: "large",
  country: null,
  replace: true,
  documents: Array.from({ length: Number(values.documents) }, (_, file) => ({
    source: `${file}.md`,
    location: `large/${file}.md`,
    origin: "large",
    country: null,
    passages: Array.from({ length: each }, (_, section) => {
      const number = file * each + section;
      const lines = [1, 3, 7, 11, 13, 17].map(
        (step) => sentences[(number * step) % sentences.length],
      );
      return {
        headings: [`Rule ${number}`],
        text: `“${number}” ${lines.join("\n\n")}`.slice(0, 1400),
      };
    }),
  })),
});
const desk = await openHelpdesk(core);
const askBalance = () => desk.ask("What is my leave balance?", { as: "E1043" });
await askBalance();

const QUESTION = "How much notice must I give?";
for (const [label, as, query] of [
  ["The first search", "E1042", QUESTION],
  ["The first from a second country", "E3001", QUESTION],
  ["A later search", "E3001", "Can I work from home?"],
  ["The longest query", "E3001", sentences.join(" ").slice(0, 1000)],
] as const) {
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();
  const [started, memory, cpu] = [performance.now(), process.memoryUsage.rss(), process.cpuUsage()];
  const searching = desk.callTool("search_policies", { query }, { as });
  const balance = askBalance().then(() => performance.now() - started);
  const result = await searching;
  if (!result.ok && result.code !== "not_found") throw new Error(result.error);
  console.log(
    `${label}: ${Math.round(performance.now() - started)} ms (${Math.round(process.cpuUsage(cpu).user / 1000)} of CPU),`,
    `${Math.round((process.memoryUsage.rss() - memory) / 2 ** 20)} MB more.`,
    `Longest stall ${Math.round(stalls.max / 1e6)} ms; a balance question took ${Math.round(await balance)} ms.`,
  );
  stalls.disable();
}
await desk.close();
await endpoint?.terminate();
