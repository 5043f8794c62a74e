import {
  BrokenCircuitError,
  circuitBreaker,
  type CircuitBreakerPolicy,
  ConsecutiveBreaker,
  ExponentialBackoff,
  handleWhenResult,
  retry,
} from "cockatiel";
import { LRUCache } from "lru-cache";
import { canonicalJson } from "../../common/json.js";
import { failure, type ToolResult, type ToolSuccess } from "../result.js";
import type { Step, StepDeps } from "../step.js";

const RETRIES = 2;
const RETRYING_MS = 5000;
const FAILURES_TO_OPEN = 5;
const OPEN_MS = 10_000;

/** The tool failed, as opposed to answering no. */
export function isOutage(result: ToolResult): boolean {
  return !result.ok && ["internal", "unavailable", "timeout"].includes(result.code);
}

/** Retries a read with backoff, and stops calling one that keeps failing. A write runs once. */
export function retryReads({ escalation }: StepDeps): Step {
  const retries = retry(
    handleWhenResult((attempt) => (attempt as { again: boolean }).again),
    {
      maxAttempts: RETRIES,
      backoff: new ExponentialBackoff({ initialDelay: 100, maxDelay: 1000 }),
    },
  );
  // One for each person and tool, so that nobody's bad input shuts a tool for the rest.
  const circuits = new LRUCache<string, CircuitBreakerPolicy>({
    max: 10_000,
    memoMethod: newCircuit,
  });

  return async (call, next) => {
    if (call.tool.effect === "write") return next(call);
    const circuit = circuits.memo(`${call.tool.name} ${call.context.user.id}`);
    try {
      const { result } = await circuit.execute(async () => {
        const started = performance.now();
        const { result } = await retries.execute(async () => {
          const result = await next(call);
          // A timeout, or a failure that was slow to come, has used up the caller's patience.
          const early = performance.now() - started < RETRYING_MS;
          return { result, again: early && isOutage(result) && result.code !== "timeout" };
        });
        return { result, failed: isOutage(result) && !call.context.signal.aborted };
      });
      return result;
    } catch (error) {
      if (!(error instanceof BrokenCircuitError)) throw error;
      return failure(
        "unavailable",
        "This service keeps failing, so it is being left alone for a moment.",
        `Do not retry now. Offer to try later${escalation ? ` or ${escalation}` : ""}.`,
      );
    }
  };
}

function newCircuit(): CircuitBreakerPolicy {
  return circuitBreaker(
    handleWhenResult((attempt) => (attempt as { failed: boolean }).failed),
    {
      halfOpenAfter: OPEN_MS,
      breaker: new ConsecutiveBreaker(FAILURES_TO_OPEN),
    },
  );
}

const DAY_MS = 86_400_000;

/** While a read is down, gives the same person's last good answer to the same arguments. */
export function lastGoodFallback(): Step {
  const kept = new LRUCache<string, { result: ToolSuccess; at: number }>({
    maxSize: 20_000_000,
    sizeCalculation: ({ result }, key) => key.length + JSON.stringify(result).length,
    ttl: DAY_MS,
  });
  return async (call, next) => {
    const { tool, args, context } = call;
    if (!tool.lastGood || tool.effect === "write") return next(call);
    const key = canonicalJson([context.user.id, tool.name, args]);
    const result = await next(call);
    if (result.ok) kept.set(key, { result, at: Date.now() });
    const last = isOutage(result) ? kept.get(key) : undefined;
    if (!last) return result;
    return {
      ...last.result,
      stale: true,
      age_seconds: Math.round((Date.now() - last.at) / 1000),
      hint: "The source is down and this is an earlier answer. Tell the user how old it is.",
    };
  };
}
