import { LRUCache } from "lru-cache";
import { canonicalJson } from "../json.js";
import type { ToolSuccess } from "../result.js";
import type { Step } from "../step.js";
import { isOutage } from "./retry.js";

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
