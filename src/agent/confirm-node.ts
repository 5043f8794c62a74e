import type { ToolMessage } from "@langchain/core/messages";
import { failure } from "../pipeline/result.js";
import { toolContext } from "../pipeline/tool.js";
import { type Deps, ownerOf } from "./deps.js";
import { conclude } from "./events.js";
import { decide } from "./interrupts.js";
import { confirmationOf } from "./known-run.js";
import { openCalls } from "./plan.js";
import type { PlannedWrite, Run, State, Update } from "./state.js";

const DECLINED = failure(
  "declined",
  "You declined this, so nothing was done.",
  "Do not call it again unless the user asks.",
);

/** Raises one interrupt for all the writes that wait. It runs again from its start on resume. */
export function confirmNode(deps: Deps): (state: State, run: Run) => Promise<Update> {
  return async (state, run) => {
    const user = await ownerOf(deps, state, run);
    const waiting = openCalls(state.plan, state.messages).filter(
      (call): call is PlannedWrite => call.kind === "write" && !call.approved,
    );
    const decisions = decide(
      waiting.map(({ id, name, args, description }) => ({ id, name, args, description })),
    );
    const approved = new Set(
      waiting.filter((_, at) => decisions[at]?.type === "approve").map(({ id }) => id),
    );

    const context = toolContext({ user, requestId: state.turn?.requestId });
    const messages: ToolMessage[] = [];
    for (const call of waiting.filter(({ id }) => !approved.has(id))) {
      const tool = await deps.catalogue.resolve(call.name, user);
      messages.push(
        conclude(
          run,
          call,
          await deps.pipeline.withdraw(
            DECLINED,
            tool,
            call.args,
            context,
            confirmationOf(run, call),
          ),
        ),
      );
    }
    return {
      messages,
      plan: state.plan.map((call) => (approved.has(call.id) ? { ...call, approved: true } : call)),
      turn: state.turn && { ...state.turn, startedAt: Date.now() },
    };
  };
}
