import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { oneLine } from "../common/text.js";
import { freshCallId } from "../models/reply.js";
import type { Tool } from "../pipeline/tool.js";
import { FIND_TOOLS } from "../search/selector.js";
import { concernIn } from "./concern.js";
import { guideOf, toolNamed } from "./domain.js";
import { utteranceOf } from "./fill.js";
import { offerPerson } from "./hand-off.js";
import { planFor } from "./planner.js";
import {
  type Call,
  type Outcome,
  type Plan,
  PLAN_KEY,
  readThread,
  type Scene,
  type Setting,
} from "./thread.js";
import { wordOutcome } from "./wording.js";

/** A LangChain chat model with no weights. */
export class OfflineChatModel extends BaseChatModel {
  constructor(private readonly setting: Setting) {
    super({});
  }

  _llmType(): string {
    return "offline";
  }

  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    const { text, calls, plan } = await respond({ ...this.setting, thread: readThread(messages) });
    const message = new AIMessage({
      content: text,
      tool_calls: calls.map((call) => ({ type: "tool_call", id: freshCallId(), ...call })),
      additional_kwargs: { [PLAN_KEY]: plan },
    });
    return { generations: [{ text, message }] };
  }
}

export interface Response {
  text: string;
  calls: Call[];
  /** What is left for later in the turn, and for the next one. */
  plan: Plan;
}

/** The next reply of a turn: reads in silence, a write with what is known so far, or the answer. */
async function respond(scene: Scene): Promise<Response> {
  const plan = scene.thread.current.plan ?? remainderOf(scene, await planFor(scene));
  const [first] = plan.calls;
  const outcomes = untold(scene);
  const told = outcomes.flatMap((outcome) => {
    const tool = toolNamed(scene.tools, outcome.name);
    return tool ? wordOutcome(tool, outcome, briefly(scene, plan, tool, outcome)) : [];
  });
  if (!first) {
    const ending = plan.awaiting
      ? plan
      : { ...plan, ...(await nextStep(scene, outcomes.at(-1), plan)) };
    return {
      text: paragraphs([...told, ...ending.remarks]) || "Done.",
      calls: [],
      plan: { ...ending, remarks: [] },
    };
  }

  const writing = isWrite(scene, first);
  const end = plan.calls.findIndex((call) => isWrite(scene, call) !== writing);
  const calls = plan.calls.slice(0, end < 0 ? undefined : end);
  const prefaces = calls.map(({ name }) => scene.domain.guides[name]?.preface);
  const rest = { ...plan, calls: plan.calls.slice(calls.length) };
  if (!writing) return { text: "", calls, plan: rest };
  // A question of ours waits until the confirmation is answered. Other remarks go before it.
  const [now, later] = plan.awaiting ? [[], plan.remarks] : [plan.remarks, []];
  return {
    text: paragraphs([...told, ...now, ...prefaces]),
    calls,
    plan: { ...rest, remarks: later },
  };
}

/** The one fact that was asked for, if the tool's guide can pick it out. */
function briefly(
  scene: Scene,
  { draft }: Plan,
  tool: Tool,
  { result }: Outcome,
): string | undefined {
  const { text, outcomes } = scene.thread.current;
  const alone = draft?.tool === tool.name && outcomes.every(({ name }) => name === tool.name);
  const whole = alone && (draft.text.includes("\n") || !text.includes(draft.text));
  const said = utteranceOf(scene, { tool, text: whole ? draft.text : oneLine(text) });
  try {
    return result.ok ? guideOf(scene.domain, tool)?.answer?.(result, said) : undefined;
  } catch {
    // A result comes from graph state, and may have been cut to size.
    return undefined;
  }
}

/** A turn taken over from a provider keeps what it has. After any write of its, none is added. */
function remainderOf(scene: Scene, plan: Plan): Plan {
  const { outcomes } = scene.thread.current;
  const wrote = outcomes.some((outcome) => isWrite(scene, outcome));
  const had = (name: string): boolean =>
    outcomes.some(
      (outcome) => outcome.name === name && outcome.result.code !== "invalid_arguments",
    );
  const calls = plan.calls.filter((call) => !had(call.name) && !(wrote && isWrite(scene, call)));
  const puzzled = plan.awaiting && !plan.awaiting.question && untold(scene).length > 0;
  return wrote || puzzled ? { calls, remarks: [] } : { ...plan, calls };
}

/** Results not yet worded, less a provider's slips that were put right. */
function untold({ thread, tools }: Scene): Outcome[] {
  return thread.current.outcomes.filter(({ name, result, told }, at, all) => {
    const corrected =
      !result.ok &&
      result.code === "invalid_arguments" &&
      all.slice(at + 1).some((later) => later.name === name);
    return !told && !corrected && toolNamed(tools, name) && name !== FIND_TOOLS;
  });
}

/** What a "yes" would do now: the step that follows a success, or a hand-off after a dead end. */
async function nextStep(
  scene: Scene,
  last: Outcome | undefined,
  plan: Plan,
): Promise<Partial<Plan>> {
  const { domain, tools, thread } = scene;
  const tool = last && toolNamed(tools, last.name);
  const { text } = thread.current;
  if (!tool || tool.sensitivity === "confidential") return {};
  const { result } = last;
  const sequel = guideOf(domain, tool)?.next;
  const next = result.ok
    ? sequel?.when(result) && sequel
    : (result.code === "internal" || domain.handOff?.advised.test(result.hint)) && domain.handOff;
  if (!next || next.tool === tool.name || !toolNamed(tools, next.tool)) return {};
  if (await concernIn(scene, text)) return {};
  if (next === domain.handOff && tool.name === domain.lookup?.tool) {
    const offer = await offerPerson(scene, oneLine(text));
    return { ...offer, remarks: [...plan.remarks, ...(offer.remarks ?? [])] };
  }
  // "Shall I request it?" is about every period that was just previewed.
  const draft =
    result.ok && guideOf(domain, toolNamed(tools, next.tool)!)?.revise
      ? thread.current.outcomes.filter(({ name }) => name === tool.name).map(({ args }) => args)
      : undefined;
  return {
    remarks: [...plan.remarks, next.question],
    awaiting: { tools: [next.tool], text: result.ok ? "" : oneLine(text), draft },
  };
}

function isWrite({ tools }: Scene, { name }: Call): boolean {
  return toolNamed(tools, name)?.effect === "write";
}

function paragraphs(texts: readonly (string | undefined)[]): string {
  return [...new Set(texts)].filter(Boolean).join("\n\n");
}
