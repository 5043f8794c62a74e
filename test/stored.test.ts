import { cpSync, readdirSync } from "node:fs";
import { Command } from "@langchain/langgraph";
import { describe, expect, onTestFinished, test } from "vitest";
import { restore } from "../src/app/backup.js";
import { loadConfig } from "../src/app/config.js";
import { approveWaiting, stateOf } from "./support/activity.js";
import { testDesk } from "./support/desk.js";
import { freshEnv } from "./support/home.js";
import { openShop } from "./support/shop.js";

const STORED = "test/fixtures/stored";

const WAYS = process.env.TEST_ON_POSTGRES ? ["backup"] : ["data folder", "backup"];

async function open(format: string, way: string) {
  const env = await freshEnv();
  if (way === "backup") await restore(loadConfig({ env }), `${STORED}/${format}/backup.gz`);
  else cpSync(`${STORED}/${format}/home`, env.HRDESK_HOME, { recursive: true });
  return testDesk({ env });
}

// Each format was written by `leaveTraces`, by the release that brought it in. Never write one again.
describe.each(readdirSync(STORED))("stored format %s", (format) => {
  test.each(WAYS)("its %s opens whole, and its confirmation can be finished", async (way) => {
    const desk = await open(format, way);
    const read = async (tool: string) =>
      JSON.stringify(await desk.callTool(tool, {}, { as: "E1042" }));

    expect(desk.demo).toBe(false);
    expect((await stateOf(desk, "long")).messages).toHaveLength(120);
    expect(await read("list_tickets")).toContain("wrong address");
    expect(await read("get_cases")).toContain("confidential matter");
    expect(await read("get_my_profile")).toContain("Marathi");
    expect(await read("get_payslip")).toContain('"currency":"INR"');
    expect(await read("get_document")).toContain("DOC-0001");
    expect((await approveWaiting(desk)).calls.at(-1)?.result).toMatchObject({ ok: true, days: 2 });
    expect(
      (await desk.ask("How much earned leave do I have?", { as: "E1042", threadId: "long" }))
        .answer,
    ).toContain("8 days");
  });
});

test.each(WAYS)(
  "format 2's %s keeps a leaving date, a half day and a case's readers",
  async (way) => {
    const desk = await open("2", way);
    const casesOf = async (as: string) =>
      JSON.stringify(await desk.callTool("get_cases", {}, { as }));
    const christmasEve = { leave_type: "earned", start: "2026-12-24", end: "2026-12-24" };

    expect(await desk.callTool("get_my_profile", {}, { as: "E3001" })).toMatchObject({
      leaving_date: "2026-12-31",
    });
    expect(await desk.callTool("preview_leave", christmasEve, { as: "E1042" })).toMatchObject({
      days: 0.5,
    });
    expect(await casesOf("E9002")).toContain("unsafe stairway");
    expect(await casesOf("E9002")).not.toMatch(/Arjun|E1043/);
    expect(await casesOf("E9001")).not.toContain("unsafe stairway");
  },
);

test.each(WAYS)(
  "format 3's %s keeps a waiting change to exported leave, and who recorded leave",
  async (way) => {
    const desk = await open("3", way);
    const read = (tool: string, args = {}) => desk.callTool(tool, args, { as: "E1043" });

    expect((await read("list_leave_requests")).requests).toMatchObject([
      { status: "approved", start: "2026-11-18", change: { status: "pending", end: "2026-11-23" } },
      { leave_type: "Sick Leave", recorded_by: "Helen Adeyemi" },
    ]);
    const { calls } = await approveWaiting(desk, "deciding", "E1001");
    expect(calls.at(-1)?.result).toMatchObject({ start: "2026-11-19", end: "2026-11-23" });
    expect((await read("get_leave_balance", { leave_type: "earned" })).balances).toMatchObject([
      { imported: 12, taken: 0, available: 12 },
    ]);
  },
);

// `openShop` wrote it, with one thread named after each of its messages.
test("a tool agent's stored folder finishes a confirmation, a tool's question and a sub-agent's write", async () => {
  const env = await freshEnv();
  cpSync("test/fixtures/stored-agent/1", env.HRDESK_HOME, { recursive: true });
  const { agent, done, close } = await openShop(env);
  onTestFinished(close);
  for (const [thread_id, resume] of Object.entries({
    order: "approve",
    size: "M",
    ship: "approve",
  })) {
    const config = { context: { as: "ann" }, configurable: { thread_id } };
    const { messages } = await agent.graph.invoke(new Command({ resume }), config);
    expect(messages.at(-1)?.text).toBe("Done.");
  }
  expect(done).toEqual(["order for ann", "size M", "dispatch for ann"]);
});
