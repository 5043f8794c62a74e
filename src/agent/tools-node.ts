import { AsyncResource } from "node:async_hooks";
import { AIMessage, type ToolMessage } from "@langchain/core/messages";
import { DynamicStructuredTool } from "@langchain/core/tools";
import { GraphInterrupt, isGraphInterrupt, isInvalidResume, Send } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { Pause } from "../common/errors.js";
import type { Fields } from "../common/json.js";
import { perCatalogue } from "../pipeline/catalogue.js";
import { failure } from "../pipeline/result.js";
import type { Validation } from "../pipeline/schema.js";
import { findExcess } from "../pipeline/steps/admit.js";
import { repairArguments } from "../pipeline/steps/repair.js";
import { type Answer, mayCall, type Question, type Tool, toolContext } from "../pipeline/tool.js";
import { type Deps, knownOf, ownerOf, signalOf } from "./deps.js";
import { announce, conclude } from "./events.js";
import { asRefusal, decide } from "./interrupts.js";
import { DECLINED } from "./plan.js";
import { confirmationOf, type PlannedCall, type Run, type State } from "./state.js";

/** The node's input, which its tools find in `runtime.state`. */
interface Task {
  call: PlannedCall;
  owner?: string | undefined;
  requestId?: string | undefined;
  started?: true;
}

/** One task per call, so that a pause in one never repeats another. */
export function sendToTools(call: PlannedCall, { owner, turn }: State): Send {
  return new Send("tools", { call, owner, requestId: turn?.requestId } satisfies Task);
}

/** A ToolNode takes its tools once. This one follows the catalogue, and repairs a call before it runs it. */
export class CatalogueToolNode extends ToolNode {
  private readonly adapted = perCatalogue((tools) =>
    tools.map((tool) => toLangChainTool(this.deps, tool)),
  );

  constructor(private readonly deps: Deps) {
    super([], { handleToolErrors: false });
    this.tools = this.adapted(deps.localTools);
  }

  protected override async run(input: Partial<Task>, run: Run): Promise<unknown> {
    const { call, owner, requestId } = input;
    if (!call) return super.run(input, run);
    const user = await ownerOf(this.deps, input, run);
    const tool = await this.deps.catalogue.resolve(call.name, user);
    if (call.kind === "settled") return { messages: [conclude(run, call, tool, call.result)] };
    this.tools = this.adapted(await this.deps.catalogue.all());
    const taskWith = (args: Fields): Task & Fields => {
      const message = new AIMessage({
        content: "",
        tool_calls: [{ id: call.id, name: tool.name, args }],
      });
      return { call, owner, requestId, messages: [message] };
    };

    let task: Task | undefined;
    try {
      const args = mayCall(user, tool) && repaired(call.args, tool);
      if (args) return await super.run((task = taskWith(args)), run);
    } catch (error) {
      if (task?.started) throw error;
    }
    // ToolNode refuses a call with no error code, valid example, audit record or span. So the
    // pipeline is given it, through a tool that takes any arguments.
    const node = new ToolNode([toLangChainTool(this.deps, tool, {})], { handleToolErrors: false });
    return node.invoke(taskWith(call.args), run);
  }
}

/** Undefined for arguments that LangChain must not parse. */
function repaired(given: Fields, { schema }: Tool): Fields | undefined {
  const args = findExcess(given) ? undefined : (repairArguments(given, schema.json) as Fields);
  // It would take these for a call, and run what is inside them.
  return args?.type === "tool_call" ? undefined : args;
}

/** The tool as LangChain knows it. Whoever invokes it, it runs through the pipeline. */
function toLangChainTool(
  deps: Deps,
  tool: Tool,
  schema = tool.schema.zod ?? tool.schema.json,
): DynamicStructuredTool {
  const { name, description } = tool;
  return new DynamicStructuredTool({
    name,
    description,
    schema,
    func(args: Fields, _manager, config) {
      const { state, toolCallId: id = "" } = config as { state?: Task; toolCallId?: string };
      const task: Task = state?.call ? state : { call: { id, name, args, kind: "read" } };
      task.started = true;
      // LangChain has parsed them, and a schema's transforms must run once.
      const validate = async (): Promise<Validation> => ({ valid: true, args });
      const parsed = schema === tool.schema.zod && {
        ...tool,
        schema: { ...tool.schema, validate },
      };
      return runCall(deps, parsed || tool, task, config as Run);
    },
  });
}

const UNCONFIRMED = failure(
  "rejected",
  "This was not confirmed, so it did not run.",
  "Call it again.",
);

async function runCall(deps: Deps, tool: Tool, task: Task, run: Run): Promise<ToolMessage> {
  const { call, requestId } = task;
  const { id, name, args } = call;
  const context = toolContext({
    user: await ownerOf(deps, task, run),
    requestId,
    signal: signalOf(run),
    progress: (message) => announce(run, { type: "progress", id, name, message }),
    ask: asker(call),
  });
  announce(run, { type: "tool_call", id, name, args });
  const started = performance.now();
  // A server's list can change between planning and running, and turn a read into a write.
  const unconfirmed = tool.effect === "write" && !(call.kind === "write" && call.approved);
  const refusal = knownOf(run)?.declined?.includes(id) ? DECLINED : unconfirmed && UNCONFIRMED;
  try {
    const result = refusal
      ? await deps.pipeline.refuse(refusal, tool, args, context)
      : await deps.pipeline.call(pausing(tool, call), args, context, confirmationOf(run, call));
    return conclude(run, call, tool, result, performance.now() - started);
  } catch (error) {
    throw error instanceof Pause ? error.cause : error;
  }
}

/** Lets a tool's own `interrupt()` through the pipeline, which would take it for a failure, and notes whose it is. */
function pausing(tool: Tool, { id, name, args }: PlannedCall): Tool {
  const run: Tool["run"] = async (...given) => {
    try {
      return await tool.run(...given);
    } catch (error) {
      if (isInvalidResume(error)) throw new Pause(asRefusal(error));
      if (!isGraphInterrupt(error)) throw error;
      const interrupts = error.interrupts.map((one) => ({ ...one, call: { id, name, args } }));
      throw new Pause(new GraphInterrupt(interrupts));
    }
  };
  return { ...tool, run };
}

/** A tool may ask from any callback, so the run's async context is bound here. */
function asker({ id, name, args }: PlannedCall): (question: Question) => Answer {
  let asked = 0;
  return AsyncResource.bind(({ message: description, schema }: Question): Answer => {
    try {
      // An id of its own, so that a repeated approval of the call does not answer its question.
      const [decision] = decide([
        { id: `${id}-question-${++asked}`, name, args, description, schema },
      ]);
      return decision?.type === "approve"
        ? { action: "accept", content: decision.content ?? {} }
        : { action: "decline" };
    } catch (interruption) {
      throw new Pause(interruption);
    }
  });
}
