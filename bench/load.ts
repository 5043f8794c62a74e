// One `hrdesk serve` on loopback, with a scripted model that takes 500 ms: 200 conversations all
// speak at once, then share 50 streamed turns a second. With TEST_POSTGRES_URL, it runs on PostgreSQL.
// npm run bench:run -- load [seconds] [turns in a conversation before its person starts another]
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { loadConfig } from "../src/app/config.js";
import { openRealCore } from "../src/app/core.js";
import { DEMO_PEOPLE } from "../src/hr/people/demo.js";
import { freshEnv, freshPostgres } from "../test/support/home.js";
import { type Body, calling, resultsIn, startProvider } from "../test/support/provider.js";
import { bearer, saying, spawnServer, tokenFor } from "../test/support/server.js";

const [seconds = 600, turnsPerThread = 10] = process.argv.slice(2).map(Number);
if (!(seconds > 0 && seconds <= 3600 && turnsPerThread >= 1))
  throw new Error("Give 1 to 3600 seconds, and 1 turn or more.");
const CONVERSATIONS = 200;
const TURNS_PER_SECOND = 50;
const MODEL_MS = 500;
const QUESTIONS = ["How much earned leave do I have left?", "Thanks, and who reads my requests?"];
// Each is true of its own turn's results, or the figure check would stop it.
const ANSWERS = [
  "You have 12 days of earned leave left this year, and nothing is waiting for approval.",
  "Your manager reads them first, and then HR. Nothing of yours is waiting for approval.",
];

const provider = await startProvider(
  (body) => {
    const asked = body.messages.findLast(({ role }: Body) => role === "user").content;
    const needsBalance = asked === QUESTIONS[0] && resultsIn(body).length === 0;
    const answer = { text: ANSWERS[QUESTIONS.indexOf(asked)] };
    return {
      ...(needsBalance ? calling("get_leave_balance") : answer),
      delayMs: MODEL_MS,
    };
  },
  { keepRequests: false },
);
const postgres = process.env.TEST_POSTGRES_URL && { DATABASE_URL: await freshPostgres() };
const env = await freshEnv({ ...provider.env, ...postgres, HRDESK_LOG: "warn" });
const people = await hire();
const server = await spawnServer(env, process.env.SERVER_NODE_ARGS?.split(" "));
const agent = new Agent({ keepAlive: true });
const errors: string[] = [];

async function hire() {
  const core = await openRealCore(loadConfig({ env }));
  const ids = Array.from({ length: CONVERSATIONS }, (_, n) => `P${n}`);
  const { sql } = core.database;
  await sql
    .insertInto("employees")
    .values(ids.map((id) => ({ ...DEMO_PEOPLE[0], id, email: null, manager_id: null })))
    .execute();
  const balance = {
    leave_type_key: "earned",
    leave_type: "Earned",
    year: 2026,
    thousandths: 12_000,
    unit: "days",
  } as const;
  await sql
    .insertInto("balances")
    .values(ids.map((employee_id) => ({ ...balance, employee_id })))
    .execute();
  const tokens = await Promise.all(ids.map((id) => tokenFor(core, id, 7_200_000)));
  await core.close();
  // Each starts at another point of their first conversation, so that all lengths occur together.
  return tokens.map((token, n) => ({ token, thread: randomUUID(), turns: n }));
}

/** One turn, streamed as the web page does. Gives the milliseconds that were not the model's. */
async function turn(person: (typeof people)[number]) {
  if (++person.turns % turnsPerThread === 0) person.thread = randomUUID();
  const at = person.turns % 2;
  const body = {
    assistant_id: "helpdesk",
    if_not_exists: "create",
    stream_mode: ["values", "messages-tuple", "custom"],
    ...saying(QUESTIONS[at]),
  };
  const began = performance.now();
  try {
    const sent = request(`${server.url}/threads/${person.thread}/runs/stream`, {
      method: "POST",
      headers: bearer(person.token),
      agent,
    });
    const [response] = await once(sent.end(JSON.stringify(body)), "response");
    const events = await text(response);
    const ms = performance.now() - began;
    const [, json] = /data: (.*)/.exec(events.slice(events.lastIndexOf("event: values"))) ?? [];
    const { messages, turn } = JSON.parse(json ?? "{}");
    if (messages?.at(-1).content !== ANSWERS[at]) throw new Error(events.slice(-300));
    return [ms - MODEL_MS * turn.usage.modelCalls];
  } catch (error) {
    errors.push(String(error));
    return [];
  }
}

async function measure(name: string) {
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  return Number(new RegExp(`^${name} (.+)`, "m").exec(metrics)![1]);
}

function report(label: string, added: number[]) {
  const at = (share: number) =>
    Math.round(added.toSorted((a, b) => a - b)[Math.ceil(added.length * share) - 1]);
  console.log(
    `${label}: ${added.length} turns; added p50 ${at(0.5)} ms, p95 ${at(0.95)} ms, p99 ${at(0.99)} ms`,
  );
}

let peakBytes = 0;
const sample = async () =>
  (peakBytes = Math.max(peakBytes, await measure("process_resident_memory_bytes")));
const sampling = setInterval(() => sample().catch((error) => errors.push(String(error))), 1000);
try {
  await turn(people[0]);
  report(`${CONVERSATIONS} at once`, (await Promise.all(people.map(turn))).flat());

  // Turns start on time, however slow the earlier ones are.
  const [cpuBefore, began] = [await measure("process_cpu_seconds_total"), performance.now()];
  const turns = [];
  for (let n = 0; n < seconds * TURNS_PER_SECOND; n++) {
    await sleep(Math.max(0, began + (n * 1000) / TURNS_PER_SECOND - performance.now()));
    turns.push(turn(people[n % CONVERSATIONS]));
  }
  report(`${TURNS_PER_SECOND} a second for ${seconds} s`, (await Promise.all(turns)).flat());
  const cpuMs = ((await measure("process_cpu_seconds_total")) - cpuBefore) * 1000;
  console.log(
    `${postgres ? "PostgreSQL" : "SQLite"}; ${(cpuMs / turns.length).toFixed(1)} ms of server CPU a turn; peak memory ${Math.round(peakBytes / 1e6)} MB; ${errors.length} errors`,
  );
} finally {
  clearInterval(sampling);
  agent.destroy();
  await server.stop();
  provider.close();
}
for (const error of new Set([...errors, ...server.output].slice(0, 5))) console.error(error);
process.exitCode = errors.length > 0 ? 1 : 0;
