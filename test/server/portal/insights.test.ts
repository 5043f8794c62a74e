import { expect, test } from "vitest";
import { bearer, clientOf, saying, tokenFor } from "../../support/server.js";
import { testPortal } from "./portal.js";

test("HR alone sees the counts, which a confidential turn and its rating do not move", async () => {
  const { url, core, api, json } = await testPortal();
  const client = clientOf(url, bearer(await tokenFor(core, "E1042")));
  async function askAndRate(question: string, requestId: string) {
    const { thread_id } = await client.threads.create();
    await client.runs.wait(thread_id, "helpdesk", { ...saying(question), context: { requestId } });
    expect((await api("E1042", "/ratings", { requestId, rating: "down" })).status).toBe(204);
  }

  await askAndRate("How much leave do I have left?", "first");
  await api("E1043", "/ratings", { requestId: "first", rating: "up" });
  const before = await json("E9001", "/insights");
  expect(before).toMatchObject({
    total: { questions: 1, answered: 1, up: 0, down: 1 },
    topics: [{ topic: "leave" }],
    tools: [{ tool: "get_leave_balance", calls: 1, errors: 0, medianMs: expect.any(Number) }],
  });

  await askAndRate("My manager is harassing me. What does the policy say?", "second");
  await api("E1042", "/tools/get_cases", {});
  expect(await json("E9001", "/insights")).toEqual(before);

  expect((await api("E1001", "/insights")).status).toBe(403);
  expect((await api("E1001", "/insights/servers")).status).toBe(403);
  expect((await api("E9001", "/insights?days=0")).status).toBe(422);
});
