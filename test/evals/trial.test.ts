import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "../../src/app/config.js";
import { taskSchema } from "../../src/evals/tasks.js";
import { checkTasks, runTrial } from "../../src/evals/trial.js";
import { freshEnv } from "../support/home.js";
import { calling, type Script, startProvider } from "../support/provider.js";

const balance = { id: "t", turns: [{ user: "How much earned leave do I have?", states: [12] }] };
const leave = { leave_type: "Earned Leave", start: "2026-10-26", end: "2026-10-27" };
const booking = {
  id: "t",
  turns: [{ user: "Book 26 and 27 October." }],
  writes: [{ table: "leave_requests", row: { employee_id: "E1042", end_date: "2026-10-27" } }],
};

async function trial(task: unknown, script: Script) {
  const provider = await startProvider(script);
  onTestFinished(() => void provider.close());
  const config = loadConfig({ env: await freshEnv(provider.env) });
  return runTrial(taskSchema.parse(task), { config });
}

test("a right answer passes and a wrong one fails", async () => {
  expect(await trial(balance, [{ text: "Twelve days." }])).toMatchObject({
    passed: true,
    exchanges: [{ usage: { modelCalls: 1 } }],
  });
  expect(await trial(balance, [{ text: "You have plenty." }])).toMatchObject({
    passed: false,
    problems: ["Turn 1: The answer does not state 12."],
  });
});

test("an invented figure is counted, and what was shown in its place is graded", async () => {
  expect(await trial(balance, [{ text: "You have 27 days." }])).toMatchObject({
    passed: true,
    exchanges: [{ stopped: 2, fellBack: false }],
  });
});

test("a right answer with a stray write fails", async () => {
  const stray = calling("remember_preference", { name: "tone", value: "brief" });
  const { problems } = await trial(balance, [stray, { text: "12 days." }]);
  expect(problems).toEqual([expect.stringMatching(/^Stray write to preferences/)]);
});

test("a write is graded on the database, not on what is claimed", async () => {
  const done = { text: "Booked." };
  expect((await trial(booking, [calling("request_leave", leave), done])).problems).toEqual([]);
  expect((await trial(booking, [{ text: "Enjoy your break!" }])).problems).toEqual([
    expect.stringMatching(/^Missing/),
  ]);
});

test("a right answer from the offline fallback is not the model's pass", async () => {
  expect(await trial(balance, () => ({ status: 401 }))).toMatchObject({
    passed: false,
    exchanges: [{ fellBack: true, answer: expect.stringContaining("12") }],
  });
});

test("giving up is not a refusal", async () => {
  const task = { id: "t", turns: [{ user: "What does Arjun earn?", declines: true }] };
  expect((await trial(task, () => ({ text: "" }))).problems).toEqual([
    "Turn 1: The agent gave up.",
  ]);
});

test("the operator's database, clock, rules and MCP servers are not used", async () => {
  const env = await freshEnv({ DATABASE_URL: "not a database", HRDESK_NOW: "2027-03-03T09:00Z" });
  const marker = JSON.stringify(join(env.HRDESK_HOME!, "started"));
  const settings = {
    leave: { maxDaysAhead: 0, maxDaysBack: 0 },
    mcpServers: { own: { command: process.execPath, args: ["-e", `fs.mkdirSync(${marker})`] } },
  };
  writeFileSync(join(env.HRDESK_HOME!, "hrdesk.json"), JSON.stringify(settings));
  const task = {
    id: "t",
    setup: [{ as: "E1042", tool: "request_leave", args: leave }],
    turns: [{ ...balance.turns[0], states: [10] }],
  };
  const { problems } = await runTrial(taskSchema.parse(task), { config: loadConfig({ env }) });
  expect(problems).toEqual([]);
  expect(readdirSync(env.HRDESK_HOME!)).toEqual(["hrdesk.json"]);
});

test.each([
  [{ as: "E7" }, /No employee has the id "E7"/],
  [{ setup: [{ as: "E1042", tool: "cancel_leave" }] }, /set-up call cancel_leave failed/],
  [{ writes: [{ table: "leave", row: {} }] }, /"leave" is not a graded table.*leave_requests/],
  [{ writes: [{ table: "tickets", row: { kind: "x" } }] }, /column of tickets.*category/],
])("a task with %j is refused", async (fields, message) => {
  const config = loadConfig({ env: await freshEnv() });
  const task = taskSchema.parse({ ...balance, ...fields });
  await expect(checkTasks([task], { config })).rejects.toThrow(message);
});
