import { type StructuredToolInterface, ToolInputParsingException } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { parseJson } from "../runtime/json.js";
import { type Fields, isRecord, ToolError } from "../runtime/result.js";
import { defineTool, type Tool, type ToolPolicy } from "../runtime/tool.js";

type Declared = Partial<
  Pick<
    ToolPolicy<Fields, unknown>,
    "effect" | "timeoutMs" | "examples" | "roles" | "group" | "rateLimit"
  >
>;

/**
 * Adapts a LangChain `tool()`. Nothing says whether one changes anything, so it is confirmed like a
 * write unless its metadata has `effect: "read"`. The caller is in its config's `context.user`.
 */
export function fromLangChainTool(tool: StructuredToolInterface): Tool {
  const {
    effect = "write",
    timeoutMs,
    examples,
    roles,
    group,
    rateLimit,
  } = (tool as { metadata?: Declared }).metadata ?? {};
  return defineTool({
    name: tool.name,
    description: tool.description,
    input: toJsonSchema(tool.schema, { io: "input" } as never) as Fields,
    effect,
    timeoutMs,
    examples,
    roles,
    group,
    rateLimit,
    async run(args, { user, signal, requestId }) {
      const config = { signal, callbacks: [], context: { as: user.id, user, requestId } };
      const output: unknown = await tool.invoke(args, config).catch((error: unknown) => {
        // A zod refinement has no JSON Schema form, so only the tool itself can check it.
        if (!(error instanceof ToolInputParsingException)) throw error;
        throw new ToolError(
          "invalid_arguments",
          error.message,
          `Correct this and call ${tool.name} again.`,
        );
      });
      const parsed = typeof output === "string" ? parseJson(output) : undefined;
      return isRecord(parsed) || Array.isArray(parsed) ? parsed : output;
    },
  });
}
