import { ToolMessage } from "@langchain/core/messages";
import { type StructuredToolInterface, ToolInputParsingException } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { getConfig, GraphValueError, isCommand } from "@langchain/langgraph";
import { type Fields, isRecord, parseJson } from "../common/json.js";
import { freshCallId } from "../models/reply.js";
import { ToolError } from "../pipeline/result.js";
import { toSchema, wordProblems } from "../pipeline/schema.js";
import { defineTool, type Tool } from "../pipeline/tool.js";

/** What a tool's metadata may declare of its policy. */
const DECLARED = /^(effect|timeoutMs|examples|roles|group|rateLimit|sensitivity|disclosed)$/;

/**
 * Adapts a LangChain `tool()`. Nothing says whether one changes anything, so it is confirmed like a
 * write unless its metadata has `effect: "read"`. The caller is in its config's `context.user`.
 */
export function fromLangChainTool(tool: StructuredToolInterface): Tool {
  const entries = Object.entries((tool as { metadata?: Fields }).metadata ?? {});
  const { effect, ...policy }: Partial<Tool> = Object.fromEntries(
    entries.filter(([key]) => DECLARED.test(key)),
  );
  const zod = "_zod" in tool.schema ? toSchema(tool.schema as unknown as Fields) : undefined;
  return defineTool({
    ...policy,
    name: tool.name,
    description: tool.description,
    // Only its shape is checked here, since the tool applies its own transforms.
    input: zod?.json ?? (toJsonSchema(tool.schema) as Fields),
    effect: effect ?? "write",
    // It may well be a read, so a direct call is never given an earlier result.
    stillStands: async (_first, { requestId }) => effect === "write" || requestId !== undefined,
    // A zod refinement has no JSON Schema form, and nobody should confirm what it will refuse.
    async preview(args) {
      const checked = await zod?.validate(args);
      if (checked?.valid !== false) return undefined;
      throw refusal(wordProblems(checked.problems), tool.name);
    },
    async run(args, { user, signal, requestId }) {
      const context = { as: user.id, user, requestId };
      // With `configurable`, an interrupt() outside a conversation fails with a code of its own.
      const config = {
        signal,
        callbacks: [],
        context,
        toolCallId: freshCallId(),
        configurable: { ...getConfig()?.configurable },
      };
      const returned: unknown = await tool.invoke(args, config).catch((error: unknown) => {
        throw asToolError(error, tool.name);
      });
      // A Command cannot steer this graph, so only the message in it counts.
      const output = isCommand(returned)
        ? (returned.update as { messages?: unknown[] } | undefined)?.messages?.at(-1)
        : returned;
      const content = ToolMessage.isInstance(output) ? output.content : output;
      if (ToolMessage.isInstance(output) && output.status === "error")
        return { ok: false, error: output.text };
      const parsed = typeof content === "string" ? parseJson(content) : undefined;
      return isRecord(parsed) || Array.isArray(parsed) ? parsed : content;
    },
  });
}

function asToolError(error: unknown, name: string): unknown {
  if (error instanceof ToolInputParsingException) return refusal(error.message, name);
  if (error instanceof GraphValueError && error.lc_error_code === "MISSING_CHECKPOINTER")
    return new ToolError("declined", "Nobody can be asked here.", "Call it in a conversation.");
  return error;
}

function refusal(problem: string, name: string): ToolError {
  return new ToolError("invalid_arguments", problem, `Correct this and call ${name} again.`);
}
