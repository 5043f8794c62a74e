import { expect, onTestFinished, test, vi } from "vitest";
import type { TurnRecord } from "../../../src/agent/events.js";
import { loadConfig } from "../../../src/app/config.js";
import { openRealCore } from "../../../src/app/core.js";
import { freshEnv } from "../../support/home.js";

type Call = TurnRecord["calls"][number];

const call = (name: string, group?: string, outcome: Call["outcome"] = "ok") => ({
  name,
  group,
  outcome,
});

let turns = 0;

async function recording(env?: Record<string, string>) {
  const core = await openRealCore(loadConfig({ env: env ?? (await freshEnv()) }));
  onTestFinished(() => core.close());
  core.hr();
  const turn = (calls: Call[], fields: Partial<TurnRecord> = {}) =>
    core.events.emit("turn", {
      userId: "E1042",
      requestId: `request-${++turns}`,
      durationMs: 10,
      usage: { modelCalls: 1, inputTokens: 0, outputTokens: 0 },
      offline: false,
      confidential: false,
      calls,
      ...fields,
    });
  return { core, turn };
}

test("turns are counted by topic and outcome, and only faults as errors", async () => {
  const { core, turn } = await recording();
  const ticket = call("raise_ticket", "tickets");
  turn([call("search_policies", "policy")]);
  turn([call("search_policies", "policy", "not_found")]);
  turn([call("search_policies", "policy", "timeout"), ticket]);
  turn([call("request_leave", "leave", "rejected")], { offline: true });
  turn([call("get_my_divorce_leave", undefined, "unknown_tool")]);
  turn([call("search_policies", "policy")], { confidential: true });

  const { total, topics, tools, days } = await core.hr().insights.report(7);
  expect(total).toMatchObject({ questions: 5, answered: 2, ticket: 1, unanswered: 2, offline: 1 });
  expect(topics[0]).toMatchObject({ topic: "policy", answered: 1, ticket: 1, unanswered: 1 });
  expect(days).toMatchObject([{ day: "2026-10-01", questions: 5 }]);
  expect(tools.map(({ tool, calls, errors }) => [tool, calls, errors])).toEqual([
    ["search_policies", 3, 1],
    ["raise_ticket", 1, 0],
    ["request_leave", 1, 0],
  ]);
  const rows = await core.database.sql.selectFrom("insight_turns").selectAll().execute();
  expect(JSON.stringify(rows)).not.toMatch(/E1042|request-/);
});

test("percentiles are exact, over more turns than one insert holds", async () => {
  const { core, turn } = await recording();
  for (let durationMs = 2000; durationMs > 0; durationMs--) turn([], { durationMs });
  expect(await core.hr().insights.report(1)).toMatchObject({ medianMs: 1000, p95Ms: 1900 });
});

test("closing saves what waits, a period ends where it says, and a year is all that is kept", async () => {
  const env = await freshEnv();
  const first = await recording(env);
  first.turn([]);
  await first.core.close();
  expect(first.core.events.listenerCount("turn")).toBe(0);

  const { core } = await recording({ ...env, HRDESK_NOW: "2026-10-08T09:00:00Z" });
  expect((await core.hr().insights.report(8)).total.questions).toBe(1);
  expect((await core.hr().insights.report(7)).total.questions).toBe(0);

  const later = await recording({ ...env, HRDESK_NOW: "2027-10-02T09:00:00Z" });
  later.turn([]);
  expect((await later.core.hr().insights.report(1000)).days).toMatchObject([{ day: "2027-10-02" }]);
});

test("after the next day a turn keeps its rating, and nothing leads from a person to it", async () => {
  const env = await freshEnv();
  const answer = { userId: "E1042", requestId: "rated" };
  const rowOn = async (day: string, rating: "up" | "down") => {
    const { core, turn } = await recording({ ...env, HRDESK_NOW: `${day}T09:00:00Z` });
    turn([], day === "2026-10-01" ? answer : {});
    await core.hr().insights.rate(answer, rating);
    const turns = core.database.sql.selectFrom("insight_turns").select(["id", "rating"]);
    return turns.where("day", "=", "2026-10-01").executeTakeFirstOrThrow();
  };
  const { id } = await rowOn("2026-10-01", "up");
  expect(await rowOn("2026-10-02", "down")).toEqual({ id, rating: "down" });
  expect(await rowOn("2026-10-03", "up")).toEqual({
    id: expect.not.stringContaining(id),
    rating: "down",
  });
});

test("a count that cannot be saved is logged, and fails nothing", async () => {
  const { core, turn } = await recording();
  const warn = vi.spyOn(core.log, "warn");
  await core.database.sql.schema.dropTable("insight_turns").execute();
  turn([]);
  await core.close();
  expect(warn).toHaveBeenCalledOnce();
});
