import { context, propagation, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import {
  InMemorySpanExporter,
  NodeTracerProvider,
  type ReadableSpan,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-node";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { drain } from "../../src/common/async.js";
import { defineTool } from "../../src/index.js";
import { scriptedDesk, testDesk } from "../support/desk.js";
import { type Body, calling, resultsIn, type Scripted } from "../support/provider.js";
import { clientOf, saying, testServer } from "../support/server.js";

const TURN = "invoke_agent helpdesk";
const CHAT = "chat scripted";

/** The real SDK, until the test ends. */
function recordSpans(options: Parameters<NodeTracerProvider["register"]>[0] = {}) {
  const exporter = new InMemorySpanExporter();
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register(options);
  onTestFinished(() => [trace, context, propagation].forEach((api) => api.disable()));
  return () => exporter.getFinishedSpans();
}

/** Each root's name, then those of its children in the order in which they ended. */
function treesOf(spans: ReadableSpan[], parent?: ReadableSpan): unknown[] {
  return spans
    .filter((span) => span.parentSpanContext?.spanId === parent?.spanContext().spanId)
    .map((span) => {
      const children = treesOf(spans, span);
      return children.length > 0 ? [span.name, ...children] : span.name;
    });
}

const failures = (spans: ReadableSpan[]) =>
  spans
    .filter(({ status }) => status.code === SpanStatusCode.ERROR)
    .map(({ name, attributes }) => [name, attributes["error.type"]]);

const everythingIn = (spans: ReadableSpan[]) =>
  JSON.stringify(spans.map((span) => [span.name, span.attributes, span.events, span.status]));

/** Calls the tool that the message names. */
function obliging(body: Body): Scripted {
  if (resultsIn(body).length > 0) return { text: "Here you are." };
  return calling(body.messages.findLast(({ role }: Body) => role === "user").content);
}

const turnCalling = (tool: string) => [TURN, CHAT, `execute_tool ${tool}`.trim(), CHAT];

test("a turn is one trace, in the GenAI conventions and with nothing else in it", async () => {
  const spans = recordSpans();
  const { desk } = await scriptedDesk(obliging);
  const { usage } = await desk.ask("get_payslip");
  expect(treesOf(spans())).toEqual([turnCalling("get_payslip")]);
  const chat = {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "openai",
    "gen_ai.request.model": "scripted",
    "gen_ai.usage.input_tokens": expect.any(Number),
    "gen_ai.usage.output_tokens": expect.any(Number),
  };
  const tool = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "get_payslip" };
  const turn = { "gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": "helpdesk" };
  expect(spans().map(({ kind, attributes, events }) => [kind, attributes, events])).toEqual([
    [SpanKind.CLIENT, chat, []],
    [SpanKind.INTERNAL, tool, []],
    [SpanKind.CLIENT, chat, []],
    [SpanKind.INTERNAL, turn, []],
  ]);
  const inputTokens = spans().map((span) => Number(span.attributes["gen_ai.usage.input_tokens"]));
  expect(inputTokens[0] + inputTokens[2]).toBe(usage.inputTokens);
});

test.each([
  ["with a context manager", {}],
  ["without one", { contextManager: null }],
])("turns at once stay apart, however they are begun, %s", async (_, options) => {
  const spans = recordSpans(options);
  const { desk, env } = await scriptedDesk(obliging);
  const { runs } = clientOf(
    (await testServer({ env, settings: { agent: { prefetch: false } } })).url,
  );
  await Promise.all([
    desk.ask("get_payslip"),
    drain(desk.stream("get_my_profile")),
    desk.graph.invoke(saying("get_holidays").input, { configurable: { thread_id: "own" } }),
    runs.wait("served", "helpdesk", { ...saying("get_leave_balance"), ifNotExists: "create" }),
  ]);
  const tools = ["get_holidays", "get_leave_balance", "get_my_profile", "get_payslip"];
  expect(treesOf(spans()).sort()).toEqual(tools.map(turnCalling));
});

test("a turn joins the caller's span, and a tool's own spans join the tool's", async () => {
  const spans = recordSpans();
  const app = trace.getTracer("app");
  const querying = (name: string, sensitivity?: "confidential") =>
    defineTool({
      name,
      description: "Looks something up.",
      effect: "read",
      sensitivity,
      input: z.object({}),
      run: () => (app.startSpan(`select from ${name}`).end(), {}),
    });
  const tools = [querying("desks"), querying("grievances", "confidential")];
  const { desk } = await scriptedDesk(obliging, { tools });
  await app.startActiveSpan("request", async (span) => {
    await desk.ask("desks");
    await desk.ask("grievances");
    span.end();
  });
  expect(treesOf(spans())).toEqual([
    ["request", [TURN, CHAT, ["execute_tool desks", "select from desks"], CHAT], turnCalling("")],
  ]);
});

test("a pause ends its trace with no error, and a concern is named nowhere", async () => {
  const spans = recordSpans();
  const summary = "My manager shouts at me in every meeting";
  const { desk } = await scriptedDesk([calling("report_concern", { summary }), { text: "Sent." }]);
  const { threadId, pending } = await desk.ask(summary, { requestId: "request-1" });
  await desk.resume({ threadId, decisions: { [pending[0].id]: "approve" } });
  expect(treesOf(spans())).toEqual([
    [TURN, CHAT],
    [TURN, "execute_tool", CHAT],
  ]);
  expect(failures(spans())).toEqual([]);
  for (const secret of [
    "concern",
    "shouts",
    "E1042",
    "Priya",
    threadId,
    pending[0].id,
    "request-1",
  ])
    expect(everythingIn(spans())).not.toContain(secret);
});

test("a tool that waits for an answer has not failed", async () => {
  const spans = recordSpans();
  const asking = defineTool({
    name: "asking",
    description: "Asks first.",
    effect: "read",
    input: z.object({}),
    run: (_args, { ask }) => ask({ message: "Which floor?", schema: { type: "object" } }),
  });
  const { desk } = await scriptedDesk(obliging, { tools: [asking] });
  expect((await desk.ask("asking")).pending).toHaveLength(1);
  expect(treesOf(spans())).toEqual([[TURN, CHAT, "execute_tool asking"]]);
  expect(failures(spans())).toEqual([]);
});

test("a failure is given by its kind, never by its words or a name that the model made up", async () => {
  const spans = recordSpans();
  const broken = defineTool({
    name: "broken",
    description: "Throws.",
    effect: "read",
    input: z.object({}),
    run: () => Promise.reject(new Error("Priya earns 120250")),
  });
  const { desk } = await scriptedDesk(
    [
      calling("broken"),
      calling("priya_earns_120250"),
      { calls: [{ name: "priya_earns_more", args: '{"cut' }] },
      { status: 401, error: { message: "Priya earns 120250" } },
    ],
    { tools: [broken] },
  );
  await desk.ask("hello");
  expect(failures(spans())).toEqual([
    ["execute_tool broken", "internal"],
    ["execute_tool", "unknown_tool"],
    ["execute_tool", expect.any(String)],
    [CHAT, "key"],
  ]);
  expect(everythingIn(spans())).not.toMatch(/priya|120250/i);
});

test("a turn that is aborted or left ends its spans", async () => {
  const spans = recordSpans();
  const { desk } = await scriptedDesk([{ text: "word ".repeat(50), paceMs: 100 }]);
  const stop = new AbortController();
  const aborted = async () => {
    for await (const _ of desk.stream("one", { threadId: "t", signal: stop.signal })) stop.abort();
  };
  await expect(aborted()).rejects.toMatchObject({ name: "AbortError" });
  for await (const _ of desk.stream("two")) break;
  expect(treesOf(spans())).toEqual([
    [TURN, CHAT],
    [TURN, CHAT],
  ]);
  expect(failures(spans()).map(([, type]) => type)).toEqual(Array(4).fill("AbortError"));
});

test("an SDK that is registered late gets only what follows, the offline model's calls too", async () => {
  const desk = await testDesk();
  await desk.ask("Show my profile");
  const spans = recordSpans();
  await desk.ask("Show my profile");
  expect(treesOf(spans())).toEqual([[TURN, "chat", "execute_tool get_my_profile", "chat"]]);
});
