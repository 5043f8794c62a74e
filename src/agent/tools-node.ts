import { AsyncResource } from "node:async_hooks";
import type { ToolMessage } from "@langchain/core/messages";
import type { ToolCall } from "@langchain/core/messages/tool";
import { DynamicStructuredTool } from "@langchain/core/tools";
import { Send } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { z } from "zod";
import { Pause } from "../common/errors.js";
import { failure } from "../pipeline/result.js";
import {
  type Answer,
  type Question,
  type Tool,
  toolContext,
  type ToolContext,
} from "../pipeline/tool.js";
import { type Deps, ownerOf } from "./deps.js";
import { announce, conclude } from "./events.js";
import { decide } from "./interrupts.js";
import { confirmationOf, signalOf } from "./known-run.js";
import type { PlannedCall, Run, State } from "./state.js";

interface Errand {
  call: PlannedCall;
  owner: string | undefined;
  requestId: string | undefined;
}

/** One task per call, so that a pause in one never repeats another. `lg_tool_call` is ToolNode's own key. */
export function sendToTools(call: PlannedCall, { owner, turn }: State): Send {
  const errand: Errand = { call, owner, requestId: turn?.requestId };
  return new Send("tools", {
    lg_tool_call: { id: call.id, name: call.name, args: call.args },
    ...errand,
  });
}

// The pipeline repairs arguments before it validates them, so LangChain must let any through.
const ANY_ARGUMENTS = z.looseObject({});

/** A ToolNode whose tools run through the pipeline, and whose list may change between turns. */
export class PipelineToolNode extends ToolNode {
  readonly #adapted = new WeakMap<Tool, DynamicStructuredTool>();

  constructor(private readonly deps: Deps) {
    super([], { name: "tools" });
    this.tools = deps.localTools.map((tool) => this.#adapt(tool));
  }

  protected override async runTool(
    toolCall: ToolCall,
    run: Run,
    state: unknown,
  ): Promise<ToolMessage> {
    const errand = state as Errand;
    const { call } = errand;
    if (call.kind === "settled") return conclude(run, call, call.result);
    const user = await ownerOf(this.deps, errand, run);
    const tool = this.#adapt(await this.deps.catalogue.resolve(call.name, user));
    const request = { ...toolCall, type: "tool_call" as const };
    return tool.invoke(request, { ...run, errand, user, run } as Run);
  }

  #adapt(tool: Tool): DynamicStructuredTool {
    const adapted =
      this.#adapted.get(tool) ??
      new DynamicStructuredTool({
        name: tool.name,
        description: tool.description,
        schema: ANY_ARGUMENTS,
        func: (_args, _manager, config) => this.#call(tool, config as unknown as Invocation),
      });
    this.#adapted.set(tool, adapted);
    return adapted;
  }

  async #call(
    tool: Tool,
    { errand: { call, requestId }, user, run }: Invocation,
  ): Promise<ToolMessage> {
    const { id, name, args } = call;
    const context = toolContext({
      user,
      requestId,
      signal: signalOf(run),
      progress: (message) => announce(run, { type: "progress", id, name, message }),
      ask: asker(call),
    });
    announce(run, { type: "tool_call", id, name, args });
    const started = performance.now();
    try {
      // A server's list can change between planning and running, and turn a read into a write.
      const unconfirmed = tool.effect === "write" && !(call.kind === "write" && call.approved);
      const result = unconfirmed
        ? await this.deps.pipeline.refuse(UNCONFIRMED, tool, args, context)
        : await this.deps.pipeline.call(tool, args, context, confirmationOf(run, call));
      return conclude(run, call, result, performance.now() - started);
    } catch (error) {
      throw error instanceof Pause ? error.cause : error;
    }
  }
}

interface Invocation {
  errand: Errand;
  user: ToolContext["user"];
  run: Run;
}

const UNCONFIRMED = failure(
  "rejected",
  "This was not confirmed, so it did not run.",
  "Call it again.",
);

/** A tool may ask from any callback, so the run's async context is bound here. */
function asker({ id, name, args }: PlannedCall): (question: Question) => Answer {
  let asked = 0;
  return AsyncResource.bind(({ message, schema }: Question): Answer => {
    try {
      // An id of its own, so that a repeated approval of the call does not answer its question.
      const question = {
        id: `${id}-question-${++asked}`,
        name,
        args,
        description: message,
        schema,
      };
      const [decision] = decide([question]);
      return decision?.type === "approve"
        ? { action: "accept", content: decision.content ?? {} }
        : { action: "decline" };
    } catch (interruption) {
      throw new Pause(interruption);
    }
  });
}
