import { failure } from "../result.js";
import type { RateLimiter, Step } from "../step.js";
import { mayCall } from "../tool.js";

export const authorize: Step = async (call, next) => {
  if (mayCall(call.context.user, call.tool)) return next(call);
  return failure(
    "forbidden",
    `${call.tool.name} needs the role ${call.tool.roles?.join(" or ")}.`,
    "Do not retry. Tell the user that this is not open to them.",
  );
};

const DEFAULT_LIMITS = {
  read: { calls: 120, perSeconds: 60 },
  write: { calls: 30, perSeconds: 60 },
};

export function rateLimit(limiter: RateLimiter): Step {
  return async (call, next) => {
    const { tool, context } = call;
    const limit = tool.rateLimit ?? DEFAULT_LIMITS[tool.effect];
    const waitMs = await limiter.take(`tool:${tool.name}:${context.user.id}`, limit);
    if (waitMs === 0) return next(call);
    const seconds = Math.ceil(waitMs / 1000);
    return failure(
      "rate_limited",
      `Too many requests of this kind. Try again in ${seconds} s.`,
      `Do not retry now. Tell the user to wait ${seconds} seconds.`,
      { retry_after_seconds: seconds },
    );
  };
}
