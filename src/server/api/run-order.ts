import { z } from "zod";
import type { RunInput } from "../../agent/conversations.js";
import type { Thread } from "../../agent/lease.js";
import { pendingIn } from "../../agent/turn.js";
import type { Agent } from "../../app/agent.js";
import type { Core } from "../../app/core.js";
import { threadDirectory } from "../../db/threads.js";
import { callerOf } from "../../hr/people/callers.js";
import type { Caller } from "../../pipeline/tool.js";
import type { Visitor } from "../context.js";
import { checked, Refusal } from "../refusals.js";
import { type Answer, checkRun } from "../run-request.js";
import { checkAssistant } from "./assistants.js";
import { ownThread, stateOf, threadId } from "./owned-threads.js";
import type { RunOrder } from "./runner.js";
import { clientModes } from "./stream-modes.js";
import { interruptsOf } from "./wire.js";

export const runBody = z.looseObject({
  assistant_id: z.string(),
  stream_mode: clientModes,
  multitask_strategy: z.enum(["enqueue", "reject", "interrupt", "rollback"]).nullish(),
  on_disconnect: z.enum(["cancel", "continue"]).nullish(),
  if_not_exists: z.enum(["create", "reject"]).nullish(),
});

export type RunBody = z.output<typeof runBody>;

/** Checks a request for a run, and settles whose it is and what it asks. */
export async function toOrder(
  core: Core,
  agent: Agent,
  visitor: Visitor,
  id: string,
  body: RunBody,
): Promise<RunOrder> {
  checkAssistant(body.assistant_id);
  const asked = checkRun(body);
  if (body.if_not_exists === "create")
    await agent.threads.ensure(checked(threadId, id), visitor.user.id);
  const thread = await ownThread(agent, visitor, id);
  return {
    user: visitor.anyone ? await demoCaller(core, agent, thread, asked.context.as) : visitor.user,
    threadId: id,
    input:
      "message" in asked ? { message: asked.message } : await decisionsOn(agent, id, asked.resume),
    requestId: asked.context.requestId,
    modes: body.stream_mode.length > 0 ? body.stream_mode : ["values"],
  };
}

/** A client creates a thread before its first run says who asks, so an empty one changes hands. */
async function demoCaller(
  core: Core,
  agent: Agent,
  thread: Thread,
  as = thread.ownerId,
): Promise<Caller> {
  const user = await callerOf(core, as);
  if (as !== thread.ownerId && !thread.busy && !(await stateOf(agent, thread.id)).createdAt) {
    await threadDirectory(core.database).change(thread.id, { ownerId: as });
  }
  return user;
}

/** Ties each decision to a call that is pending now, so that a queued run cannot answer a later one. */
async function decisionsOn(agent: Agent, id: string, resume: Answer[]): Promise<RunInput> {
  const interrupts = interruptsOf(await stateOf(agent, id));
  const pairs = resume.flatMap(({ interruptId, decisions }) => {
    const pending = pendingIn(interrupts.filter((each) => each.id === (interruptId ?? each.id)));
    if (pending.length !== decisions.length) {
      throw new Refusal(
        422,
        `Give one decision for each pending call. Pending now: ${pending.length}.`,
      );
    }
    return pending.map((call, at) => [call.id, decisions[at]]);
  });
  return { decisions: Object.fromEntries(pairs) };
}
