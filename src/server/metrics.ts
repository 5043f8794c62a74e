import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Core } from "../app/core.js";

export interface Metrics {
  readonly registry: Registry;
  /** `route` is the pattern that matched, which holds no id. */
  request(route: string, status: number): void;
}

const SECONDS = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32];

/** Counts and times only: no label names a person, a thread or any text of theirs. */
export function collectMetrics({ events }: Core, running: () => number): Metrics {
  const registry = new Registry();
  const about = (
    name: string,
    help: string,
    ...labelNames: string[]
  ): { name: string; help: string; labelNames: string[]; registers: Registry[] } => ({
    name: `hrdesk_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const requests = new Counter(about("http_requests_total", "HTTP requests.", "route", "status"));
  const turns = new Counter(about("turns_total", "Turns answered.", "model"));
  const turnTime = new Histogram({ ...about("turn_seconds", "Time to answer."), buckets: SECONDS });
  const tokens = new Counter(about("model_tokens_total", "Model tokens.", "direction"));
  const calls = new Counter(about("tool_calls_total", "Tool calls.", "tool", "outcome"));
  const callTime = new Histogram({
    ...about("tool_seconds", "Time in a tool.", "tool"),
    buckets: SECONDS,
  });
  new Gauge({
    ...about("runs_active", "Runs in progress on this replica."),
    collect(): void {
      this.set(running());
    },
  });
  collectDefaultMetrics({ register: registry });

  events.on("turn", ({ offline, durationMs, usage }) => {
    turns.inc({ model: offline ? "offline" : "provider" });
    turnTime.observe(durationMs / 1000);
    tokens.inc({ direction: "input" }, usage.inputTokens);
    tokens.inc({ direction: "output" }, usage.outputTokens);
  });
  events.on("call", ({ tool: name, outcome, durationMs, confidential }) => {
    // In a small company, the minute in which a concern was reported can say who did.
    if (confidential) return;
    // The name of a tool that does not exist is whatever the model or the client wrote.
    const tool = outcome === "unknown_tool" ? "unknown" : name;
    calls.inc({ tool, outcome });
    callTime.observe({ tool }, durationMs / 1000);
  });
  return { registry, request: (route, status) => requests.inc({ route, status }) };
}
