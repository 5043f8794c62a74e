import { readFileSync } from "node:fs";
import fc from "fast-check";
import { mean, median, printTable, startAgents, startModel } from "./field.js";

const FIRST_TOKEN_MS = 200;
const TOOL_CALL_MS = 150;
const WARM_UP = 5;
const TOOL_FOR_INTENT: Record<string, string> = {
  pto_balance: "get_leave_balance",
  pto_used: "get_leave_balance",
  pto_request_status: "list_leave_requests",
  next_holiday: "get_holidays",
  payday: "get_next_payday",
  income: "get_payslip",
};

/** `path` holds JSON Lines of `{ question, intent }`. */
export async function firstToken(path: string, count: number) {
  const labelled = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ intent }) => intent in TOOL_FOR_INTENT);
  const size = Math.min(count, labelled.length);
  const [drawn] = fc.sample(fc.shuffledSubarray(labelled, { minLength: size, maxLength: size }), {
    seed: 1,
    numRuns: 1,
  });
  const model = await startModel(
    Object.fromEntries(drawn.map(({ question, intent }) => [question, TOOL_FOR_INTENT[intent]])),
    FIRST_TOKEN_MS,
    TOOL_CALL_MS,
  );
  const agents = await startAgents(model.url);
  const waits = agents.map((): number[] => []);
  for (const [n, { question }] of [...drawn.slice(0, WARM_UP), ...drawn].entries()) {
    for (const [at, agent] of agents.entries()) {
      const { waitMs } = await agent.ask(question, `thread-${n}`);
      if (n >= WARM_UP) waits[at].push(waitMs);
    }
  }
  for (const each of [...agents, model]) each.stop();

  console.log(
    `Wait for the first answer token, on ${size} questions, with simulated model latency\n`,
  );
  const oneTrip = (times: number[]) =>
    mean(times.map((ms) => (ms < 2 * FIRST_TOKEN_MS + TOOL_CALL_MS ? 100 : 0)));
  printTable(
    ["Agent", "Mean", "Median", "In one trip"],
    agents.map(({ name }, at) => [
      name,
      `${mean(waits[at]).toFixed(0)} ms`,
      `${median(waits[at]).toFixed(0)} ms`,
      `${oneTrip(waits[at]).toFixed(0)}%`,
    ]),
  );
}
