import type { MiddlewareHandler } from "hono";
import type { SignedIn } from "../context.js";
import { Refusal } from "../refusals.js";

export const hrOnly: MiddlewareHandler<SignedIn> = (c, next) => {
  if (!c.var.user.roles.includes("hr")) throw new Refusal(403, "This is for HR only.");
  return next();
};
