import { ToolMessage } from "@langchain/core/messages";
import { type StructuredToolInterface, ToolInputParsingException } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { getConfig, GraphValueError } from "@langchain/langgraph";
import { type Fields, isRecord, parseJson } from "../common/json.js";
import { ToolError } from "../pipeline/result.js";
import { toSchema } from "../pipeline/schema.js";
import { defineTool, type Tool, type ToolPolicy } from "../pipeline/tool.js";

type Declared = Partial<
  Pick<
    ToolPolicy<Fields, unknown>,
    | "effect"
    | "timeoutMs"
    | "examples"
    | "roles"
    | "group"
    | "rateLimit"
    | "sensitivity"
    | "disclosed"
  >
>;

/**
 * Adapts a LangChain `tool()`. Nothing says whether one changes anything, so it is confirmed like a
 * write unless its metadata has `effect: "read"`. The caller is in its config's `context.user`.
 */
export function fromLangChainTool(tool: StructuredToolInterface): Tool {
  const { effect, timeoutMs, examples, roles, group, rateLimit, sensitivity, disclosed } =
    (tool as { metadata?: Declared }).metadata ?? {};
  return defineTool({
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
    timeoutMs,
    examples,
    roles,
    group,
    rateLimit,
    sensitivity,
    disclosed,
    async run(args, { user, signal, requestId }) {
      const context = { as: user.id, user, requestId };
      const config = {
        signal,
        callbacks: [],
        context,
        configurable: { ...getConfig()?.configurable },
      };
      const output: unknown = await tool.invoke(args, config).catch((error: unknown) => {
        if (error instanceof GraphValueError && error.lc_error_code === "MISSING_CHECKPOINTER")
          throw new ToolError(
            "declined",
            "This needs an answer, and nobody can be asked here.",
            "Call it in a conversation.",
          );
        // A zod refinement has no JSON Schema form, so only the tool itself can check it.
        if (!(error instanceof ToolInputParsingException)) throw error;
        throw new ToolError(
          "invalid_arguments",
          error.message,
          `Correct this and call ${tool.name} again.`,
        );
      });
      const content = ToolMessage.isInstance(output) ? output.content : output;
      if (ToolMessage.isInstance(output) && output.status === "error")
        return { ok: false, error: output.text };
      const parsed = typeof content === "string" ? parseJson(content) : undefined;
      return isRecord(parsed) || Array.isArray(parsed) ? parsed : content;
    },
  });
}
