// OpenTelemetry spans in the GenAI conventions. They name no user, thread or call, so that a span
// without a tool's name does not tell whose turn was confidential.
import { AsyncLocalStorage } from "node:async_hooks";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { UsageMetadata } from "@langchain/core/messages";
import {
  type Attributes,
  type Context,
  context,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
  TraceFlags,
} from "@opentelemetry/api";
import { HelpdeskError, Pause } from "../common/errors.js";
import type { ToolResult } from "../pipeline/result.js";
import type { Call, Next } from "../pipeline/step.js";

/** Holds a turn together under an SDK that was registered without a context manager. */
const turnContext = new AsyncLocalStorage<Context>();

/** The root span of one run of the graph, which must not have begun. */
export function traceTurn<Chunk>(
  agent: string | undefined,
  chunks: AsyncGenerator<Chunk>,
): AsyncGenerator<Chunk> {
  const span = startSpan("invoke_agent", agent, { "gen_ai.agent.name": agent });
  return trace.isSpanContextValid(span.spanContext()) ? readWithin(span, chunks) : chunks;
}

async function* readWithin<Chunk>(
  span: Span,
  chunks: AsyncGenerator<Chunk>,
): AsyncGenerator<Chunk> {
  const inside = trace.setSpan(context.active(), span);
  try {
    // LangGraph starts its loop on the first read, and every node inherits that read's context.
    const first = await turnContext.run(inside, () => context.with(inside, () => chunks.next()));
    if (first.done) return;
    yield first.value;
    yield* chunks;
  } catch (error) {
    fail(span, errorType(error));
    throw error;
  } finally {
    await chunks.return(undefined).finally(() => span.end());
  }
}

/** One request to a model. A retry is another. */
export function traceChat<Outcome>(
  model: BaseChatModel & { model?: string },
  call: () => Promise<Outcome>,
  usageOf: (outcome: Outcome) => UsageMetadata | undefined,
): Promise<Outcome> {
  const attributes = {
    "gen_ai.provider.name": model._llmType().replace("azure_openai", "azure.ai.openai"),
    "gen_ai.request.model": model.model,
  };
  const span = startSpan("chat", model.model, attributes, SpanKind.CLIENT);
  return runWithin(span, trace.setSpan(context.active(), span), call, (outcome) => {
    const usage = usageOf(outcome);
    span.setAttributes({
      "gen_ai.usage.input_tokens": usage?.input_tokens,
      "gen_ai.usage.output_tokens": usage?.output_tokens,
    });
  });
}

/** A step of the pipeline. A tool that is confidential, or that a model made up, is not named. */
export function traceTool(call: Call, next: Next): Promise<ToolResult> {
  const confidential = call.tool.sensitivity === "confidential";
  const name = confidential || call.tool.unknown ? undefined : call.tool.name;
  const span = startSpan("execute_tool", name, { "gen_ai.tool.name": name });
  // Unsampled, so that the spans of its queries and requests do not name it either.
  const inside = confidential
    ? trace.setSpanContext(context.active(), { ...span.spanContext(), traceFlags: TraceFlags.NONE })
    : trace.setSpan(context.active(), span);
  return runWithin(
    span,
    inside,
    () => next(call),
    (result) => fail(span, result.ok ? undefined : result.code),
  );
}

function startSpan(
  operation: string,
  subject: string | undefined,
  attributes: Attributes,
  kind = SpanKind.INTERNAL,
): Span {
  const parent = trace.getActiveSpan() ? undefined : turnContext.getStore();
  // A tracer that was kept would miss an SDK that another copy of the API registers later.
  return trace
    .getTracer("hrdesk")
    .startSpan(
      subject ? `${operation} ${subject}` : operation,
      { kind, attributes: { "gen_ai.operation.name": operation, ...attributes } },
      parent,
    );
}

async function runWithin<Outcome>(
  span: Span,
  inside: Context,
  work: () => Promise<Outcome>,
  record: (outcome: Outcome) => void,
): Promise<Outcome> {
  try {
    const outcome = await context.with(inside, work);
    record(outcome);
    return outcome;
  } catch (error) {
    fail(span, errorType(error));
    throw error;
  } finally {
    span.end();
  }
}

function fail(span: Span, type: string | undefined): void {
  if (type) span.setAttribute("error.type", type).setStatus({ code: SpanStatusCode.ERROR });
}

/** Never an error's own words, which can quote anything. A pause is no error. */
function errorType(error: unknown): string | undefined {
  if (!(error instanceof Error)) return "_OTHER";
  if (error instanceof Pause || "is_bubble_up" in error) return undefined;
  if (error instanceof HelpdeskError) return error.code;
  // What a provider's filter refuses is often a report of abuse.
  if ("fault" in error) return error.fault === "filtered" ? "refused" : String(error.fault);
  return /^[A-Za-z]*Error$/.test(error.name) ? error.name : "_OTHER";
}
