import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { hrdesk } from "../support/cli.js";
import { freshEnv } from "../support/home.js";
import { startProvider } from "../support/provider.js";

const TICKET = "Raise a ticket: my payslip shows the wrong address";

test("with no terminal, start answers a sample question and exits", async () => {
  expect(await hrdesk(["start"], await freshEnv())).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("12 days"),
  });
});

test("a thread goes on in another process, and --trace shows the call", async () => {
  const env = await freshEnv();
  await hrdesk(["ask", "Which holidays are in October?", "--thread", "t"], env);
  const { stdout, stderr } = await hrdesk(
    ["ask", "and in November?", "--thread", "t", "--trace"],
    env,
  );
  expect(stdout).toContain("Diwali");
  expect(stderr).toMatch(/→ get_holidays .*"month":11.*← get_holidays [\d.]+ ms .*"ok":true/s);
});

test("a write needs --yes, happens once per request id, and is audited without its text", async () => {
  const env = await freshEnv();
  expect((await hrdesk(["ask", TICKET], env)).stdout).toContain("Nothing was done");
  const results = [];
  for (const _ of [1, 2]) {
    const { stdout } = await hrdesk(["ask", TICKET, "--yes", "--json", "--request-id", "r"], env);
    results.push(JSON.parse(stdout).calls.at(-1).result);
  }
  expect(results).toMatchObject([
    { duplicate: false },
    { duplicate: true, ticket_id: results[0].ticket_id },
  ]);
  const { stdout } = await hrdesk(
    ["audit", "--jsonl", "--request-id", "r", "--tool", "raise_ticket"],
    env,
  );
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).outcome),
  ).toEqual(["duplicate", "ok"]);
  expect(stdout).not.toContain("address");
});

test("chat asks before it writes", async () => {
  const { stdout } = await hrdesk(["chat"], await freshEnv(), `${TICKET}\nn\n${TICKET}\ny\n`);
  expect(stdout).toMatch(/Go ahead.*\[y\/N\] n.*Go ahead.*\[y\/N\] y.*HR-\d{4}/s);
  expect(stdout.split("[y/N] y")[0]).not.toMatch(/HR-\d{4}/);
});

test("a model's text cannot drive the terminal", async () => {
  const provider = await startProvider([{ text: "Hello \u001b[2J**there**." }]);
  onTestFinished(provider.close);
  expect((await hrdesk(["ask", "hi"], await freshEnv(provider.env))).stdout).toBe(
    "Hello [2Jthere.\n",
  );
});

test("the fact goes to standard error in ask, to standard output in chat, and nowhere else", async () => {
  const provider = await startProvider([{ text: "There is plenty left.", delayMs: 100 }]);
  onTestFinished(provider.close);
  const [env, question] = [await freshEnv(provider.env), "How much leave do I have left?"];
  expect(await hrdesk(["ask", question], env)).toMatchObject({
    stdout: "There is plenty left.\n",
    stderr: expect.stringMatching(/^│ .*12 days/m),
  });
  expect((await hrdesk(["chat"], env, `${question}\n`)).stdout).toMatch(/│ .*12 days[^]*plenty/);
  expect((await hrdesk(["ask", question, "--json"], env)).stderr).toBe("");
  const offline = await hrdesk(["ask", question], await freshEnv());
  expect(offline).toMatchObject({ stdout: expect.not.stringContaining("│"), stderr: "" });
});

test("a stopped reply stays out of a piped answer", async () => {
  const provider = await startProvider([{ text: "You have a full 87 days of leave." }]);
  onTestFinished(provider.close);
  const env = await freshEnv(provider.env);
  const { stdout, stderr } = await hrdesk(["ask", "How much leave do I have left?"], env);
  expect(stdout).toMatch(/^Your leave[^]*12 days[^]*from the records alone\.\n$/);
  expect(stderr).not.toContain("87");
});

test.each([
  ["get_holidays", '{"month":13}', "invalid_arguments"],
  ["get_payslip", '{"month":"2019-01"}', "not_found"],
])("tool %s %s exits 1 with a hint", async (name, args, code) => {
  const outcome = await hrdesk(["tool", name, args], await freshEnv());
  expect([outcome.code, JSON.parse(outcome.stdout)]).toMatchObject([
    1,
    { ok: false, code, hint: expect.stringMatching(/\d/) },
  ]);
});

test("tool gives a write's receipt on standard error, and a read none", async () => {
  const env = await freshEnv();
  const args = JSON.stringify({ category: "payroll", summary: "My payslip has the wrong address" });
  const { stdout, stderr } = await hrdesk(["tool", "raise_ticket", args], env);
  expect(stderr).toContain(`Your ticket ${JSON.parse(stdout).ticket_id}`);
  expect((await hrdesk(["tool", "list_tickets"], env)).stderr).toBe("");
});

test("mistakes are named, with no stack trace", async () => {
  const env = await freshEnv();
  expect(await hrdesk(["ask", "hi", "--as", "nobody"], env)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^No employee has the id "nobody".*\n$/),
  });
  expect((await hrdesk(["ask", "hi"], { ...env, HRDESK_MODEL: "gpt" })).stderr).toMatch(
    /^HRDESK_MODEL must be.*\n$/,
  );
  writeFileSync(join(env.HRDESK_HOME, "hrdesk.json"), '{ "agent": { "maxSteps": "many" } }');
  expect(await hrdesk(["doctor"], env)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("agent.maxSteps"),
  });
});
