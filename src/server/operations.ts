import { Hono, type MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import type { Access } from "../app/access/index.js";
import { isLoopback } from "../app/access/settings.js";
import type { Log } from "../common/log.js";
import { healthCheck } from "../db/health.js";
import { hashOf } from "../hr/people/credentials.js";
import type { Metrics } from "./metrics.js";
import { isLocal } from "./origins.js";
import { Refusal, toRefusal } from "./refusals.js";
import { tokenIn } from "./sign-in.js";

const PROBES = ["/ok", "/ready", "/metrics"];

/** Logs and counts each request by its route's pattern, never by its path, query or headers. */
export function observeRequests(log: Log, metrics: Metrics): MiddlewareHandler {
  return async (c, next) => {
    const began = performance.now();
    await next();
    const [route, { status }] = [routePath(c), c.res];
    if (PROBES.includes(route)) return;
    metrics.request(route, status);
    log.info(
      { method: c.req.method, route, status, ms: Math.round(performance.now() - began) },
      "request",
    );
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
