import { ToolMessage } from "@langchain/core/messages";
import { type StructuredToolInterface, ToolInputParsingException } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { getConfig, GraphValueError } from "@langchain/langgraph";
import { type Fields, isRecord, parseJson } from "../common/json.js";
import { ToolError } from "../pipeline/result.js";
import { toSchema } from "../pipeline/schema.js";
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
  return defineTool({
    ...policy,
    name: tool.name,
    description: tool.description,
    // Only its shape is checked here, since the tool applies its own transforms.
    input:
      "_zod" in tool.schema
        ? toSchema(tool.schema as unknown as Fields).json
        : (toJsonSchema(tool.schema) as Fields),
    effect: effect ?? "write",
    // It may well be a read, so a direct call is never given an earlier result.
    stillStands: async (_first, { requestId }) => effect === "write" || requestId !== undefined,
    async run(args, { user, signal, requestId }) {
      const context = { as: user.id, user, requestId };
      // With `configurable`, an interrupt() outside a conversation fails with a code of its own.
      const config = {
        signal,
        callbacks: [],
        context,
        configurable: { ...getConfig()?.configurable },
      };
      const output: unknown = await tool.invoke(args, config).catch((error: unknown) => {
        throw asToolError(error, tool.name);
      });
      const content = ToolMessage.isInstance(output) ? output.content : output;
      if (ToolMessage.isInstance(output) && output.status === "error")
        return { ok: false, error: output.text };
      const parsed = typeof content === "string" ? parseJson(content) : undefined;
      return isRecord(parsed) || Array.isArray(parsed) ? parsed : content;
    },
  });
}

function asToolError(error: unknown, name: string): unknown {
  // A zod refinement has no JSON Schema form, so only the tool itself can check it.
  if (error instanceof ToolInputParsingException)
    return new ToolError(
      "invalid_arguments",
      error.message,
      `Correct this and call ${name} again.`,
    );
  if (error instanceof GraphValueError && error.lc_error_code === "MISSING_CHECKPOINTER")
    return new ToolError("declined", "Nobody can be asked here.", "Call it in a conversation.");
  return error;
}
