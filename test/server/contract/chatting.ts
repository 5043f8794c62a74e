import { randomUUID } from "node:crypto";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test, vi } from "vitest";
import { ASSISTANT_ID } from "../../../src/server/api/wire.js";
import type { Body } from "../../support/provider.js";
import { bearer, clientOf, deciding, saying } from "../../support/server.js";
import { all, type Company, lastText, lastValues, SLOW_ANSWER, ticketsSaying } from "./company.js";

/** What the official client can do, the same on both servers. */
export function chatting(company: Company) {
  const newThread = async () => (await company.priya.threads.create()).thread_id;
  const run = (thread: string, payload: object): Promise<Body> =>
    company.priya.runs.wait(thread, "helpdesk", payload);

  test("an answer streams as tokens, and ends as values", async () => {
    const parts = await all(
      company.priya.runs.stream(await newThread(), "helpdesk", {
        ...saying("hello there, helpdesk"),
        streamMode: ["values", "messages-tuple"],
      }),
    );
    const tokens = parts
      .filter(({ event }) => event === "messages")
      .map(({ data }) => data[0].content);
    expect(parts[0]).toMatchObject({ event: "metadata", data: { run_id: expect.any(String) } });
    expect(tokens.length).toBeGreaterThan(2);
    expect(tokens.join("")).toBe("You said: hello there, helpdesk");
    expect(lastValues(parts).messages).toMatchObject([
      { type: "human", content: "hello there, helpdesk" },
      { type: "ai", content: "You said: hello there, helpdesk" },
    ]);
  });

  test("tool activity, updates and growing messages stream when asked for", async () => {
    const parts = await all(
      company.priya.runs.stream(await newThread(), "helpdesk", {
        ...saying("who"),
        streamMode: ["custom", "updates", "messages"],
      }),
    );
    const dataOf = (name: string) =>
      parts.filter(({ event }) => event === name).map(({ data }) => data);
    expect(dataOf("custom").map(({ type }) => type)).toEqual(["tool_call", "tool_result"]);
    expect(dataOf("updates").flatMap(Object.keys)).toEqual(["prefetch", "agent", "tools", "agent"]);
    expect(dataOf("messages/partial").at(-1)[0].content).toContain("Priya Nair");
    expect(dataOf("values")).toEqual([]);
  });

  test.each([
    ["a role", [{ role: "user", content: "hi" }]],
    ["text blocks", [{ id: "mine", type: "human", content: [{ type: "text", text: "hi" }] }]],
    ["a bare string", "hi"],
  ])("a message may be given as %s", async (_, messages) => {
    expect(lastText(await run(await newThread(), { input: { messages } }))).toBe("You said: hi");
  });

  test("a write waits for its confirmation, and then happens once", async () => {
    const thread = await newThread();
    const { __interrupt__ } = await run(thread, saying("ticket approved"));
    const state = await company.priya.threads.getState(thread);
    expect(__interrupt__[0].value.actionRequests).toMatchObject([{ name: "raise_ticket" }]);
    expect(state).toMatchObject({
      next: ["confirm"],
      tasks: [{ interrupts: [{ id: __interrupt__[0].id }] }],
    });
    expect((await company.priya.threads.get(thread)).status).toBe("interrupted");
    expect(await ticketsSaying(company.core, "approved")).toEqual([]);

    const [first, second] = await Promise.allSettled([
      run(thread, deciding("approve")),
      run(thread, deciding("approve")),
    ]);
    const tickets = await ticketsSaying(company.core, "approved");
    expect([first.status, second.status]).toContain("fulfilled");
    expect(tickets).toHaveLength(1);
    expect(lastText((await company.priya.threads.getState(thread)).values)).toBe(
      `Result: ${tickets[0].id}`,
    );
  });

  test("the messages arrive before the interrupt, which a client reads on its own", async () => {
    const parts = await all(
      company.priya.runs.stream(await newThread(), "helpdesk", saying("ticket shown")),
    );
    const [values, interrupt] = parts.filter(({ event }) => event === "values").slice(-2);
    expect(values.data).not.toHaveProperty("__interrupt__");
    expect(values.data.messages).toMatchObject([
      { type: "human" },
      { tool_calls: [{ name: "raise_ticket" }] },
    ]);
    expect(interrupt.data.__interrupt__).toHaveLength(1);
  });

  test("a confirmation can be declined by its interrupt's id", async () => {
    const thread = await newThread();
    const [{ id }] = (await run(thread, saying("ticket declined"))).__interrupt__;
    const resume = { [id]: { decisions: [{ type: "reject", message: "No thanks" }] } };
    expect(lastText(await run(thread, { command: { resume } }))).toBe("Result: declined");
    expect(await ticketsSaying(company.core, "declined")).toEqual([]);
  });

  test.each([
    ["approve", /^Result: HR-/],
    ["reject", /^Result: declined$/],
  ])("a confirmation can be answered with a bare %s", async (resume, outcome) => {
    const thread = await newThread();
    await run(thread, saying(`ticket with a bare ${resume}`));
    expect(lastText(await run(thread, { command: { resume } }))).toMatch(outcome);
  });

  test("an edited write is shown again, and cannot become another tool's", async () => {
    const thread = await newThread();
    await run(thread, saying("ticket as first worded"));
    const args = { category: "other", summary: "Please help: ticket as edited" };
    const editing = (name: string) => ({
      command: { resume: { decisions: [{ type: "edit", editedAction: { name, args } }] } },
    });
    await expect(run(thread, editing("report_concern"))).rejects.toThrow(/raise_ticket/);
    const [shown] = (await run(thread, editing("raise_ticket"))).__interrupt__;
    expect(shown.value.actionRequests).toMatchObject([{ name: "raise_ticket", args }]);
    expect(await ticketsSaying(company.core, "as edited")).toEqual([]);
    await run(thread, deciding("approve"));
    expect(await ticketsSaying(company.core, "as edited")).toHaveLength(1);
    expect(await ticketsSaying(company.core, "as first worded")).toEqual([]);
  });

  test("an answer to an earlier confirmation does not approve a later one", async () => {
    const thread = await newThread();
    const [{ id }] = (await run(thread, saying("ticket earlier"))).__interrupt__;
    await run(thread, saying("ticket later"));
    const resume = { [id]: { decisions: [{ type: "approve" }] } };
    await run(thread, { command: { resume } }).catch(() => {});
    for (const words of ["earlier", "later"])
      expect(await ticketsSaying(company.core, words)).toEqual([]);
    expect((await company.priya.threads.getState(thread)).next).toEqual(["confirm"]);
  });

  test("the wrong number of decisions does nothing, and the right number still works", async () => {
    const thread = await newThread();
    await run(thread, saying("ticket miscounted"));
    await expect(run(thread, deciding("approve", "approve"))).rejects.toThrow(/decision/i);
    expect(await ticketsSaying(company.core, "miscounted")).toEqual([]);
    expect(lastText(await run(thread, deciding("approve")))).toMatch(/^Result: HR-/);
  });

  test("history gives earlier states, newest first, and pages", async () => {
    const thread = await newThread();
    await run(thread, saying("one"));
    await run(thread, saying("two"));
    const history: Body[] = await company.priya.threads.getHistory(thread, { limit: 50 });
    const earlier = history.find(({ values }) => values.messages?.length === 2);
    expect(history[0].values.messages.map(({ content }: Body) => content)).toEqual([
      "one",
      "You said: one",
      "two",
      "You said: two",
    ]);
    expect(
      lastText(
        (await company.priya.threads.getState(thread, earlier.checkpoint.checkpoint_id)).values,
      ),
    ).toBe("You said: one");
    const before = history[0].checkpoint.checkpoint_id;
    const [next] = await company.priya.threads.getHistory(thread, { limit: 1, before });
    expect(next.checkpoint).toEqual(history[1].checkpoint);
  });

  test("a cancelled run stops, and its thread takes the next message", async () => {
    const { runs } = company.priya;
    const thread = await newThread();
    const { run_id } = await runs.create(thread, "helpdesk", saying("endless"));
    await vi.waitFor(
      async () => expect((await runs.get(thread, run_id)).status).toBe("running"),
      5000,
    );
    await runs.cancel(thread, run_id, true);
    expect((await runs.get(thread, run_id)).status).toBe("interrupted");
    expect(lastText(await run(thread, saying("again")))).toBe("You said: again");
    expect((await runs.list(thread)).map(({ status }) => status).sort()).toEqual([
      "interrupted",
      "success",
    ]);
  });

  test("a run outlives its connection, and can be joined where that broke", async () => {
    const { runs } = company.priya;
    const thread = await newThread();
    const lost = new AbortController();
    const seen: Body[] = [];
    const options = {
      streamMode: ["messages-tuple" as const],
      streamResumable: true,
      signal: lost.signal,
    };
    for await (const part of runs.stream(thread, "helpdesk", { ...saying("slow"), ...options })) {
      if (seen.push(part) === 4) break;
    }
    lost.abort();
    const rest = await all(
      runs.joinStream(thread, seen[0].data.run_id, { lastEventId: seen[3].id }),
    );
    const tokens = [...seen, ...rest].filter(({ event }) => event === "messages");
    expect(tokens.map(({ data }) => data[0].content).join("")).toBe(SLOW_ANSWER);
    expect(lastText(await runs.join(thread, seen[0].data.run_id))).toBe(SLOW_ANSWER);
  });

  test("a run stops with its connection when asked to", async () => {
    const { runs } = company.priya;
    const thread = await newThread();
    const lost = new AbortController();
    const stream = runs.stream(thread, "helpdesk", {
      ...saying("endless"),
      onDisconnect: "cancel",
      signal: lost.signal,
    });
    const { run_id } = (await stream.next()).value.data;
    lost.abort();
    await vi.waitFor(
      async () => expect((await runs.get(thread, run_id)).status).toBe("interrupted"),
      5000,
    );
  });

  test("a second message waits its turn, unless it asks to be refused", async () => {
    const thread = await newThread();
    await company.priya.runs.create(thread, "helpdesk", saying("slow"));
    await expect(run(thread, { ...saying("now"), multitaskStrategy: "reject" })).rejects.toThrow(
      /busy|already running/,
    );
    expect(
      (await run(thread, saying("next"))).messages.map(({ content }: Body) => content),
    ).toEqual(["slow", SLOW_ANSWER, "next", "You said: next"]);
  });

  test("threads are created, labelled, found and deleted", async () => {
    const { threads } = company.priya;
    const [threadId, topic] = [randomUUID(), randomUUID()];
    await threads.create({ threadId, metadata: { topic } });
    await expect(threads.create({ threadId })).rejects.toMatchObject({ status: 409 });
    await threads.create({ threadId, ifExists: "do_nothing" });
    await run(threadId, saying("hi"));
    await threads.update(threadId, { metadata: { title: "Greeting" } });
    expect(await threads.search({ metadata: { topic, graph_id: "helpdesk" } })).toMatchObject([
      {
        thread_id: threadId,
        status: "idle",
        metadata: { topic, title: "Greeting" },
        values: { messages: [{ content: "hi" }, {}] },
      },
    ]);
    expect(await threads.count({ metadata: { topic } })).toBe(1);

    await threads.delete(threadId);
    await expect(threads.getState(threadId)).rejects.toMatchObject({ status: 404 });
    const reused = await company.arjun.runs.wait(threadId, "helpdesk", {
      ...saying("mine"),
      ifNotExists: "create",
    });
    expect((reused as Body).messages).toHaveLength(2);
  });

  test("the assistant, its graph and its schemas can be read, with the token as an API key", async () => {
    const { assistants } = clientOf(company.url, { "x-api-key": company.token });
    const [{ assistant_id, graph_id }, other] = await assistants.search();
    expect([assistant_id, graph_id, other]).toEqual([ASSISTANT_ID, "helpdesk", undefined]);
    expect((await assistants.getGraph(assistant_id)).nodes.map(({ id }) => id)).toEqual(
      expect.arrayContaining(["prefetch", "agent", "confirm", "tools"]),
    );
    expect((await assistants.getSchemas("helpdesk")).input_schema).toHaveProperty(
      "properties.messages",
    );
  });

  test("the site is served too, behind the same sign-in", async () => {
    const headers = bearer(company.token);
    expect(await (await fetch(`${company.url}/auth/session`)).json()).toEqual({
      user: null,
      demo: false,
      signIn: "token",
    });
    expect(await (await fetch(`${company.url}/auth/session`, { headers })).json()).toMatchObject({
      user: { id: "E1042" },
    });
    expect((await fetch(`${company.url}/api/anything`)).status).toBe(401);
  });

  test("the official MCP client reaches both servers, as the token's owner", async () => {
    const requestInit = { headers: bearer(company.token) };
    const [hr, calendar] = [0, 1].map(() => new Client({ name: "test", version: "1" }));
    await hr.connect(
      new StreamableHTTPClientTransport(new URL(`${company.url}/mcp/hr`), { requestInit }),
    );
    await calendar.connect(
      new StreamableHTTPClientTransport(new URL(`${company.url}/mcp/calendar`), { requestInit }),
    );
    expect(JSON.stringify(await hr.callTool({ name: "get_my_profile", arguments: {} }))).toContain(
      "Priya Nair",
    );
    expect((await calendar.listTools()).tools.map(({ name }) => name)).toContain("is_working_day");
    await Promise.all([hr.close(), calendar.close()]);
  });
}
