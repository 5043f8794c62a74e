import { Hono, type MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Access } from "../app/access/index.js";
import { isLoopback } from "../app/access/settings.js";
import type { Core } from "../app/core.js";
import { healthCheck } from "../app/health.js";
import type { Log } from "../common/log.js";
import { hashOf } from "../hr/people/credentials.js";
import { Refusal, toRefusal } from "./refusals.js";
import { isLocal, tokenIn } from "./sign-in.js";

const PROBES = ["/ok", "/ready", "/metrics"];
const SECONDS = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32];

type About = { name: string; help: string; labelNames: string[]; registers: Registry[] };

interface Metrics {
  registry: Registry;
  requests: Counter;
}

/** Logs and counts each request by its route's pattern, never by its path, query or headers. */
export function observeRequests(log: Log, { requests }: Metrics): MiddlewareHandler {
  return async (c, next) => {
    const began = performance.now();
    await next();
    const [route, { status }] = [routePath(c), c.res];
    if (PROBES.includes(route)) return;
    requests.inc({ route, status });
    const ms = Math.round(performance.now() - began);
    log.info({ method: c.req.method, route, status, ms }, "request");
  };
}

/** What load balancers and Prometheus ask. `host` is the address that the server listens on. */
export function operationRoutes(
  { core, settings }: Access,
  { registry }: Metrics,
  host: string,
): Hono {
  const checkHealth = healthCheck(core.database);

  function mayScrape(request: Request): boolean {
    if (settings.metricsToken)
      return hashOf(tokenIn(request) ?? "") === hashOf(settings.metricsToken);
    return isLoopback(host) && isLocal(request) && !settings.publicOrigin;
  }

  return new Hono()
    .get("/ok", (c) => c.json({ ok: true }))
    .get("/ready", async (c) => {
      try {
        await checkHealth();
        return c.json({ ok: true });
      } catch (error) {
        return c.json({ ok: false, message: toRefusal(error, core.log).message }, 503);
      }
    })
    .get("/info", (c) => c.json({ flags: { assistants: true, crons: false, langsmith: false } }))
    .get("/metrics", async (c) => {
      if (!mayScrape(c.req.raw))
        throw new Refusal(401, "Send HRDESK_METRICS_TOKEN as a bearer token.");
      return c.text(await registry.metrics(), 200, { "Content-Type": registry.contentType });
    });
}

/** Counts and times only: no label names a person, a thread or any text of theirs. */
export function collectMetrics({ events }: Core, running: () => number): Metrics {
  const registry = new Registry();
  const about = (name: string, help: string, ...labelNames: string[]): About => {
    return { name: `hrdesk_${name}`, help, labelNames, registers: [registry] };
  };
  const requests = new Counter(about("http_requests_total", "HTTP requests.", "route", "status"));
  const turns = new Counter(about("turns_total", "Turns answered.", "model"));
  const untrue = new Counter(about("answers_stopped_total", "Untrue answers that were stopped."));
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

  events.on("turn", ({ offline, stopped, durationMs, usage }) => {
    untrue.inc(stopped);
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
  return { registry, requests };
}
