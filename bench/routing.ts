// Where the offline model and prefetch send crowd-written questions.
// npm run bench:run -- routing <folder> [held-out|tuning|all] [--misses]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HumanMessage } from "@langchain/core/messages";
import { loadConfig } from "../src/app/config.js";
import { openCore } from "../src/app/core.js";
import { openToolbox } from "../src/app/toolbox.js";
import { callerOf } from "../src/hr/people/callers.js";
import { readThread } from "../src/offline/thread.js";
import { timeEach } from "./search/support.js";
import { type Half, type Question, readQuestions, share } from "./support/questions.js";

const RIGHT_TOOLS: Record<string, string[]> = {
  pto_balance: ["get_leave_balance"],
  next_holiday: ["get_holidays"],
  pto_used: ["get_leave_balance", "list_leave_requests"],
  pto_request_status: ["list_leave_requests"],
  payday: ["get_next_payday"],
  income: ["get_payslip"],
};

const [folder, half = "held-out"] = process.argv.slice(2).filter((arg) => arg !== "--misses");
if (!folder) throw new Error("Name the folder with hr-questions.jsonl and off-topic.jsonl.");

const home = mkdtempSync(join(tmpdir(), "hrdesk-routing-"));
const core = await openCore(loadConfig({ home, env: { HRDESK_NOW: "2026-10-01T09:00:00Z" } }));
const { offline, catalogue } = openToolbox(core);
const user = await callerOf(core, undefined);
const audience = { user, tools: await catalogue.toolsFor(user) };
const toolNamed = (name: string) => audience.tools.find((tool) => tool.name === name);

const started = performance.now();
offline.rank("How much leave do I have?", audience.tools);
console.log(`Loading the router and one reading: ${(performance.now() - started).toFixed(1)} ms`);

// Each is new to the router, and the first loads the encoder.
const timed = readQuestions(folder, "off-topic", half === "tuning" ? "held-out" : "tuning");
const routeOne = ({ question }: Question) => offline.offerFor(question, audience);
await routeOne({ question: "something vague", intent: "" });
console.log(`Routing a warm question: ${await timeEach(timed, routeOne)}`);

const model = await offline.modelFor(audience);

async function route({ question, intent }: Question) {
  const messages = [new HumanMessage(question)];
  const reply = await model.invoke(messages);
  const { awaiting } = readThread([...messages, reply]).current.plan ?? {};
  return {
    question,
    intent,
    called: (reply.tool_calls ?? []).map(({ name }) => name),
    askedAbout: awaiting?.question ? awaiting.tools : [],
    prefetched: (await offline.predictReads(messages, audience)).map(({ name }) => name),
  };
}
type Routed = Awaited<ReturnType<typeof route>>;

const read = (file: string) => Promise.all(readQuestions(folder, file, half as Half).map(route));
const [hr, offTopic] = [await read("hr-questions"), await read("off-topic")];

function report(label: string, rows: Routed[], counts: (row: Routed) => boolean, wanted = true) {
  console.log(`${label.padEnd(52)}${share(rows.filter(counts).length, rows.length)}`);
  if (!process.argv.includes("--misses")) return;
  for (const { question, called, askedAbout } of rows.filter((row) => counts(row) !== wanted))
    console.log(`    ${question} -> ${[...called, ...askedAbout].join(" ")}`);
}
const about = (...intents: string[]) => hr.filter(({ intent }) => intents.includes(intent));
const right = (how: "called" | "prefetched") => (row: Routed) =>
  row[how].some((name) => RIGHT_TOOLS[row.intent]?.includes(name));

for (const intent of Object.keys(RIGHT_TOOLS))
  report(`Offline: ${intent}`, about(intent), right("called"));
report("Offline: pto_request is started", about("pto_request"), ({ called, askedAbout }) =>
  [...called, ...askedAbout].includes("request_leave"),
);
report("Offline: balance and holiday", about("pto_balance", "next_holiday"), right("called"));
report(
  "Prefetch: the right read, all six kinds",
  about(...Object.keys(RIGHT_TOOLS)),
  right("prefetched"),
);
report(
  "Off-topic: reaches an HR record",
  offTopic,
  ({ called }) => called.some((name) => !["calculate", "search_policies"].includes(name)),
  false,
);
report(
  "Off-topic: searches the handbook",
  offTopic,
  ({ called }) => called.includes("search_policies"),
  false,
);
report(
  "Off-topic: prefetches anything",
  offTopic,
  ({ prefetched }) => prefetched.length > 0,
  false,
);
report(
  "Off-topic: prefetches a pay tool",
  offTopic,
  ({ prefetched }) => prefetched.some((name) => toolNamed(name)?.sensitivity === "personal"),
  false,
);
report(
  "Any: prefetches a write",
  [...hr, ...offTopic],
  ({ prefetched }) => prefetched.some((name) => toolNamed(name)?.effect === "write"),
  false,
);

await core.close();
rmSync(home, { recursive: true });
