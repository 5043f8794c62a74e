import { failure } from "../result.js";
import type { Step } from "../step.js";
import { mayCall } from "../tool.js";

export const authorize: Step = async (call, next) => {
  if (mayCall(call.context.user, call.tool)) return next(call);
  return failure(
    "forbidden",
    `${call.tool.name} needs the role ${call.tool.roles?.join(" or ")}.`,
    "Do not retry. Tell the user that this is not open to them.",
  );
};
