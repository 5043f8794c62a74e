import { randomUUID } from "node:crypto";
import type { BaseMessage } from "@langchain/core/messages";
import { marksOf, resultOf, resultsById } from "../models/messages.js";
import { toolContext } from "../pipeline/tool.js";
import { buildRequest, type TurnContext } from "./build-request.js";
import { callModel } from "./call-model.js";
import { type Deps, knownOf, ownerOf, signalOf } from "./deps.js";
import { conclude, type TurnRecord } from "./events.js";

import { openCalls, planCalls } from "./plan.js";
import { newTurn, type Run, type State, type Update } from "./state.js";

/**
 * Calls the model once every planned call has its result, and plans the calls in its reply.
 * It speaks as the main agent, as the sub-agent whose task is next, or as either.
 */
export function agentNode(
  deps: Deps,
  roles: readonly ("main" | "sub")[],
): (state: State, run: Run) => Promise<Update> {
  return async (state, run) => {
    signalOf(run)?.throwIfAborted();
    const user = await ownerOf(deps, state, run);
    const tools = await deps.catalogue.toolsFor(user);
    const catalogue = await deps.catalogue.all();
    const turn = structuredClone(state.turn) ?? newTurn(randomUUID(), !deps.model);
    const context = toolContext({ user, requestId: turn.requestId, signal: signalOf(run) });
    const added: BaseMessage[] = [];
    let { plan } = state;

    // More than one pass is needed only around a sub-agent's task.
    for (;;) {
      const messages = [...state.messages, ...added];
      const [next] = openCalls(plan, messages);
      const speaks = next
        ? next.kind === "delegate" && roles.includes("sub")
        : roles.includes("main");
      if (!speaks) return { messages: added, plan, turn };

      const step: TurnContext = { user, tools, catalogue, messages, plan, turn, delegation: next };
      const request = await buildRequest(deps, step);
      const { reply, message } = await callModel(deps, step, request, run);
      if (reply.calls.length > 0) {
        const calls = await planCalls(deps, reply.calls, request.delegates, context);
        plan = plan.toSpliced(next ? plan.indexOf(next) : plan.length, 0, ...calls);
        added.push(message);
      } else if (next) {
        const report = { report: reply.text, ...(reply.cutOff && { cut_off: true }) };
        added.push(conclude(run, next, undefined, { ok: true, ...report }));
      } else {
        deps.onTurn(recordOf(step));
        // A parent graph keeps only the messages, and may keep them longer than we keep the thread.
        if (knownOf(run)?.nested) marksOf(message).owner = user.id;
        return { messages: [...added, message], plan: [], turn };
      }
    }
  };
}

function recordOf({ user, tools, messages, plan, turn }: TurnContext): TurnRecord {
  const results = resultsById(messages);
  const calls = plan.map(({ id, name }) => {
    const message = results.get(id);
    const result = message && resultOf(message);
    const tool = tools.find((candidate) => candidate.name === name);
    return { name, tool, outcome: !result || result.ok ? ("ok" as const) : result.code };
  });
  return {
    userId: user.id,
    requestId: turn.requestId,
    durationMs: Date.now() - turn.startedAt,
    usage: turn.usage,
    offline: turn.offline !== null,
    stopped: turn.stopped ?? 0,
    confidential:
      turn.confidential || calls.some(({ tool }) => tool?.sensitivity === "confidential"),
    calls: calls.map(({ name, tool, outcome }) => ({ name, group: tool?.group, outcome })),
  };
}
