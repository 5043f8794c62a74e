import type { BaseMessage } from "@langchain/core/messages";
import { marksOf } from "../models/messages.js";
import { freshCallId } from "../models/reply.js";
import { EDITED } from "../pipeline/result.js";
import { toolContext } from "../pipeline/tool.js";
import { type Deps, ownerOf } from "./deps.js";
import { conclude } from "./events.js";
import { decide } from "./interrupts.js";
import { callingMessage, DECLINED, messageOf, openCalls, planCalls } from "./plan.js";
import { confirmationOf, type PlannedWrite, type Run, type State, type Update } from "./state.js";

/**
 * Raises one interrupt for all the writes that wait. It runs again from its start on resume.
 * An edit is a new call with a new id, so it is checked, previewed and confirmed like any other.
 */
export function confirmNode(deps: Deps): (state: State, run: Run) => Promise<Update> {
  return async (state, run) => {
    const user = await ownerOf(deps, state, run);
    const waiting = openCalls(state.plan, state.messages).filter(
      (call): call is PlannedWrite => call.kind === "write" && !call.approved,
    );
    const decisions = decide(
      waiting.map(({ id, name, args, description }) => ({ id, name, args, description })),
    );

    const context = toolContext({ user, requestId: state.turn?.requestId });
    const messages: BaseMessage[] = [];
    const plan = [...state.plan];
    for (const [at, { type, editedAction }] of decisions.entries()) {
      const call = waiting[at]!;
      if (type === "approve") {
        plan[plan.indexOf(call)] = { ...call, approved: true };
        continue;
      }
      const tool = await deps.catalogue.resolve(call.name, user);
      const request = [tool, call.args, context, confirmationOf(run, call)] as const;
      const result = await deps.pipeline.withdraw(type === "edit" ? EDITED : DECLINED, ...request);
      messages.push(conclude(run, call, tool, result));
      // After a crash, the write may turn out to be done already. Its edit would be a second one.
      if (type !== "edit" || result.code !== "declined") continue;
      const edit = { id: freshCallId(), name: call.name, args: editedAction!.args };
      const planned = await planCalls(deps, [edit], [], context);
      plan.splice(plan.indexOf(call) + 1, 0, ...planned);
      const original = messageOf(call, state.messages)!;
      const { offline, delegation } = marksOf(original);
      const message = callingMessage(planned, [tool], {
        delegation,
        ...(offline ? { offline } : { prefetched: true }),
      });
      // The offline model keeps there what it has left to do.
      if (offline) Object.assign(message.additional_kwargs, original.additional_kwargs);
      messages.push(message);
    }
    return { messages, plan, turn: state.turn && { ...state.turn, startedAt: Date.now() } };
  };
}
