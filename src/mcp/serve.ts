import { createRequire } from "node:module";
import {
  type CallToolResult,
  McpServer,
  type ServerContext,
  type Tool as McpTool,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import { HelpdeskError } from "../common/errors.js";
import { isRecord } from "../common/json.js";

import { createCatalogue, perObject } from "../pipeline/catalogue.js";
import type { Pipeline } from "../pipeline/pipeline.js";
import { failure, type ToolResult } from "../pipeline/result.js";
import { type Caller, rendered, type Tool, toolContext } from "../pipeline/tool.js";
import { CALLER_KEY } from "./settings.js";

export interface Offer {
  name: string;
  instructions: string;
  tools: readonly Tool[];
  pipeline: Pipeline;
  /** Asked on every request. `claimed` is the id that the client passed, if any. */
  caller(claimed: string | undefined): Promise<Caller>;
}

/** An MCP server whose tools run through the pipeline, which repairs and checks arguments in the SDK's place. */
export function serveTools({ name, instructions, tools, pipeline, caller }: Offer): McpServer {
  const { version }: { version: string } = createRequire(import.meta.url)("hrdesk/package.json");
  // Hosts ask for these unprompted, so an empty answer is better than an error.
  const capabilities = {
    resources: { listChanged: false },
    prompts: { listChanged: false },
    logging: {},
    completions: {},
  };
  const mcp = new McpServer({ name, version }, { instructions, capabilities });
  const catalogue = createCatalogue(tools, async () => []);
  const callerIn = ({ mcpReq: { _meta } }: ServerContext): Promise<Caller> => {
    const claimed = _meta?.[CALLER_KEY];
    return caller(isRecord(claimed) && typeof claimed.id === "string" ? claimed.id : undefined);
  };

  mcp.server.setRequestHandler("completion/complete", () => ({ completion: { values: [] } }));
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler("tools/list", async (_request, context) => {
    const byRole = tools.some((tool) => tool.roles);
    return {
      tools: (byRole ? await catalogue.toolsFor(await callerIn(context)) : tools).map(describe),
    };
  });
  mcp.server.setRequestHandler("tools/call", async ({ params }, context) => {
    try {
      const user = await callerIn(context);
      const tool = await catalogue.resolve(params.name, user);
      const call = toolContext({
        user,
        signal: context.mcpReq.signal,
        progress: progressTo(context),
      });
      const args = params.arguments ?? {};
      const result = await pipeline.call(tool, params.arguments, call);
      const isDone = result.ok && tool.effect === "write";
      return toMcpResult(result, isDone ? rendered(tool, result, args) : undefined);
    } catch (error) {
      if (!(error instanceof HelpdeskError)) throw error;
      return toMcpResult(failure("forbidden", error.message, "Do not retry. Tell the user."));
    }
  });
  return mcp;
}

const describe = perObject((tool: Tool): McpTool => ({
  name: tool.name,
  title: tool.name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase()),
  description: tool.description,
  inputSchema: { ...tool.schema.json, type: "object" },
  ...(tool.output && { outputSchema: outputSchemaOf(tool.output) }),
  // The ledger makes every write safe to repeat.
  annotations: {
    readOnlyHint: tool.effect === "read",
    idempotentHint: true,
    openWorldHint: false,
  },
}));

/** Clients check results against this, so it leaves room for the pipeline's `ok`, `duplicate` and `truncated`. */
function outputSchemaOf(output: z.ZodType): McpTool["outputSchema"] {
  const schema = z.toJSONSchema(output, {
    unrepresentable: "any",
    override: ({ jsonSchema }) => {
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return { ...schema, type: "object" };
}

/** A failure has no structured content: older clients would check it against the output schema. */
function toMcpResult(result: ToolResult, receipt?: string): CallToolResult {
  const content: CallToolResult["content"] = [{ type: "text", text: JSON.stringify(result) }];
  if (receipt) content.push({ type: "text", text: receipt, annotations: { audience: ["user"] } });
  return result.ok ? { content, structuredContent: result } : { content, isError: true };
}

function progressTo({ mcpReq }: ServerContext): (message: string) => void {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return (message) => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}
