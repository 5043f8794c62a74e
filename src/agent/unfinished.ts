import type { ToolMessage } from "@langchain/core/messages";
import { resultMessage, resultOf, resultsById } from "../models/messages.js";
import { failure, type ToolResult } from "../pipeline/result.js";
import { type Caller, rendered, type Tool, toolContext } from "../pipeline/tool.js";
import type { TurnContext } from "./build-request.js";
import type { Deps } from "./deps.js";
import { confirmationOf } from "./known-run.js";
import type { PlannedWrite, Run, State } from "./state.js";

const OVERTAKEN = failure(
  "declined",
  "The user sent a new message instead, so this was dropped.",
  "Answer the new message.",
);

/**
 * Closes a turn that a new message, a stop or a crash cut short. Its writes are looked up in the
 * ledger, because one may be done although the thread never heard of it.
 */
export async function closeUnfinished(
  { catalogue, pipeline }: Deps,
  { plan, messages, turn }: State,
  user: Caller,
  run: Run,
): Promise<{ results: ToolMessage[]; notices: string[] }> {
  const results: ToolMessage[] = [];
  const notices = [...(turn?.notices ?? [])];
  if (plan.length === 0) return { results, notices };
  const answered = resultsById(messages);
  const context = toolContext({ user, requestId: turn?.requestId });
  for (const call of plan) {
    const stored = answered.get(call.id);
    if (call.kind !== "write") {
      if (!stored)
        results.push(resultMessage(call, call.kind === "settled" ? call.result : OVERTAKEN));
      continue;
    }
    const tool = await catalogue.resolve(call.name, user);
    const known = stored && resultOf(stored);
    const result =
      known && (known.ok || known.code !== "outcome_unknown")
        ? known
        : await pipeline.withdraw(
            known ?? OVERTAKEN,
            tool,
            call.args,
            context,
            confirmationOf(run, call),
          );
    if (!known || result.ok !== known.ok) results.push(resultMessage(call, result));
    const notice = noticeOf(call, tool, result);
    if (notice) notices.push(notice);
  }
  return { results, notices };
}

/** What became of this turn's writes, for an answer that does not say. */
export function writeNotices({
  plan,
  messages,
  tools,
}: Pick<TurnContext, "plan" | "messages" | "tools">): string[] {
  const answered = resultsById(messages);
  return plan.flatMap((call) => {
    const stored = answered.get(call.id);
    if (call.kind !== "write" || !stored) return [];
    return (
      noticeOf(
        call,
        tools.find(({ name }) => name === call.name),
        resultOf(stored),
      ) ?? []
    );
  });
}

function noticeOf(
  call: PlannedWrite,
  tool: Tool | undefined,
  result: ToolResult,
): string | undefined {
  if (result.ok) {
    const { ok: _ok, duplicate: _duplicate, ...fields } = result;
    return `Your earlier request went through. ${rendered(tool, fields, call.args) ?? JSON.stringify(fields)}`;
  }
  // An outside write that threw may have been done first.
  const threw = result.code === "internal" && !tool?.transactional;
  if (result.code !== "outcome_unknown" && !threw)
    return call.approved
      ? `Your earlier request was not carried out: ${call.description}`
      : undefined;
  return `It is not known whether your earlier request went through, so please check before you repeat it: ${call.description}`;
}
