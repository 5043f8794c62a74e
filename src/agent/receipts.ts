// What code says of a turn's calls, so that it does not depend on a model.
import { escapeMarkdown } from "../common/text.js";
import { resultOf, resultsById, textOf } from "../models/messages.js";
import { wordAtAGlance, wordOutcome } from "../offline/wording.js";
import { EDITED, type ToolResult } from "../pipeline/result.js";
import type { Tool } from "../pipeline/tool.js";
import { FIND_TOOLS } from "../search/selector.js";
import type { TurnContext } from "./build-request.js";
import type { Deps } from "./deps.js";
import type { PlannedCall } from "./state.js";

const SURE = 0.9;

type Finished = PlannedCall & { tool: Tool; result: ToolResult };

/** This turn's calls that have results, less a model's slips that it put right. */
function finishedCalls({ plan, messages, tools }: TurnContext, effect: Tool["effect"]): Finished[] {
  const results = resultsById(messages);
  const calls = plan.flatMap((call) => {
    const tool = tools.find(({ name }) => name === call.name);
    const message = tool?.effect === effect && results.get(call.id);
    return message ? { ...call, tool, result: resultOf(message) } : [];
  });
  return calls.filter(({ kind, name, result }, at) => {
    const triedAgain = kind !== "write" && calls.slice(at + 1).some((later) => later.name === name);
    return result.ok || !(triedAgain || result.error === EDITED.error);
  });
}

/** What became of each write of this turn. */
export function receiptsOf(context: TurnContext): string[] {
  return finishedCalls(context, "write").map((call) => {
    const { tool, result } = call;
    const words = wordOutcome(tool, call);
    if (!result.ok && result.code === "declined" && call.kind === "write")
      return `${words.replace(/\.$/, ":")} “${escapeMarkdown(call.description)}”`;
    if (result.ok || result.code === "outcome_unknown") return words;
    // An outside write that threw may have been done first.
    if (result.code === "internal" && call.kind === "write" && !tool.transactional)
      return `It is not known whether this went through, so please check before you repeat it: ${escapeMarkdown(call.description)}`;
    return `This was not done. ${words}`;
  });
}

/** The router is sure that the user's message asks for a write. */
export function wantsChange({ offline }: Deps, { messages, tools }: TurnContext): boolean {
  const question = messages.findLast(({ type }) => type === "human");
  const [likeliest] = question ? offline.rank(textOf(question), tools) : [];
  // To tell of a concern is not yet to ask that it be filed, so that is offered.
  return likeliest?.tool.effect === "write" && !likeliest.tool.offer && likeliest.score >= SURE;
}

/** What this turn found on purpose, in its tools' own words. Confidential results are added apart. */
export function findingsOf(context: TurnContext): string[] {
  return finishedCalls(context, "read")
    .filter(({ name, guess, result }) => result.ok && !guess && name !== FIND_TOOLS)
    .filter(({ tool }) => tool.sensitivity !== "confidential")
    .map((call) => wordAtAGlance(call.tool, call));
}
