// LangChain's MCP adapter connects to a server, loads its tools and calls them. Wherever src/mcp
// goes beneath it, test/mcp/adapter.test.ts shows the shortfall, and fails once that is gone.
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import type { DynamicStructuredTool } from "@langchain/core/tools";
import {
  type Connection as ServerConfig,
  type MCPAdapterConfig,
  MultiServerMCPClient,
  ToolException,
} from "@langchain/mcp-adapters";
import {
  type CallToolResult,
  type Client,
  type ContentBlock,
  type RequestOptions,
  SdkErrorCode,
  specTypeSchemas,
  StreamableHTTPClientTransport,
  type Tool as McpTool,
} from "@modelcontextprotocol/client";
import { z } from "zod";
import { within } from "../common/async.js";
import { type Fields, isRecord } from "../common/json.js";
import type { Listed, RemoteCall } from "./listing.js";
import { questionsCapability, type Requester } from "./questions.js";

/** All that the adapter's tools use of a client. */
type ToolClient = Pick<Client, "listTools" | "callTool" | "getProtocolEra">;

/** `getClient()` lists the tools first, so only this private method sees the client in time. */
const Base = MultiServerMCPClient as unknown as new (config: MCPAdapterConfig) => {
  listTools: MultiServerMCPClient["listTools"];
  close(): Promise<void>;
  _loadToolsForServer(name: string, client: ToolClient, ...rest: unknown[]): Promise<unknown>;
};

type Screened = { usable: Map<string, McpTool>; leftOut: Listed[] };

const GOODBYE_MS = 300;

/** The adapter for one server. Its tools reach the SDK's client through a wrapper. */
export class Adapter extends Base {
  client!: Client;
  /** The tools that were loaded, then those that cannot be used. */
  listed: Listed[] = [];
  #tools = new Map<string, DynamicStructuredTool>();
  #screened: Screened = { usable: new Map(), leftOut: [] };
  /** How to send each running call. Its signal is all of a call that reaches the client. */
  readonly #senders = new WeakMap<AbortSignal, Client["callTool"]>();
  readonly #wrapper: ToolClient = {
    getProtocolEra: () => this.client.getProtocolEra(),
    callTool: (params, options) => this.#senders.get(options!.signal!)!(params, options),
    listTools: async (_params, options) => {
      this.#screened = screen(await listUnchecked(this.client, options));
      return { tools: [...this.#screened.usable.values()].map(withoutFormats) };
    },
  };

  static async open(server: ServerConfig): Promise<Adapter> {
    const adapter = new Adapter({
      servers: { server },
      prefixToolNameWithServerName: false,
      // Together, these make a tool return the server's own blocks and its structured content.
      outputHandling: "artifact",
      afterToolCall: ({ result: [, artifacts] }) => ({ result: [artifacts, []] }),
    });
    await adapter.load().catch(async (error: unknown) => {
      await adapter.close();
      throw error;
    });
    return adapter;
  }

  override _loadToolsForServer(name: string, client: Client, ...rest: unknown[]): Promise<unknown> {
    this.client = client;
    return super._loadToolsForServer(name, this.#wrapper, ...rest);
  }

  async load(): Promise<void> {
    const tools = await this.listTools([], { cacheMode: "refresh" });
    this.#tools = new Map(tools.map((tool) => [tool.name, tool]));
    const { usable, leftOut } = this.#screened;
    const loaded = tools.map(({ name, description }): Listed => {
      const { inputSchema, annotations } = usable.get(name)!;
      return { name, description, inputSchema, readOnly: annotations?.readOnlyHint === true };
    });
    this.listed = [...loaded, ...leftOut];
  }

  /** The adapter's hooks can neither set `_meta` nor tell whose progress they hear, so `request` does. */
  async call(
    { name, args, context: { signal } }: RemoteCall,
    request: Requester,
  ): Promise<CallToolResult> {
    const tool = this.#tools.get(name)!;
    const toolDefinition = this.#screened.usable.get(name)!;
    let sent = false;
    const send: Client["callTool"] = (params, given) => {
      sent = true;
      return request((extra, options) =>
        this.client.callTool({ ...params, ...extra }, { ...given, ...options }),
      );
    };
    this.#senders.set(signal, send);
    try {
      // Outside the graph's run, whose callbacks have already been told of this call.
      const storage = AsyncLocalStorageProviderSingleton.getInstance();
      return toResult(await storage.run(undefined, () => tool.invoke(args, { signal })));
    } catch (error) {
      // The pipeline has checked the arguments. The adapter refuses any schema that it cannot run.
      if (!sent) return send({ name, arguments: args }, { toolDefinition });
      if (!ToolException.isInstance(error)) throw error;
      if (error.result) return error.result;
      throw error.cause ?? error;
    }
  }

  /** The adapter would leave the session open on the server. */
  override async close(): Promise<void> {
    const transport = this.client?.transport;
    if (transport instanceof StreamableHTTPClientTransport)
      await within(
        GOODBYE_MS,
        transport.terminateSession().catch(() => {}),
      );
    await super.close();
  }
}

function toResult(blocks: { type: string; data?: unknown }[]): CallToolResult {
  return {
    content: blocks.filter(({ type }) => !type.startsWith("mcp_")) as ContentBlock[],
    structuredContent: blocks.find(({ type }) => type === "mcp_structured_content")?.data,
  };
}

const MAX_PAGES = 64;
const anyPage = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().optional() });

/** The SDK refuses a whole list over one malformed tool. Such a list is read again, as it is. */
async function listUnchecked(client: Client, options?: RequestOptions): Promise<unknown[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const _meta = questionsCapability(client);
  try {
    return (await client.listTools(_meta && { _meta }, options)).tools;
  } catch (error) {
    if ((error as { code?: unknown }).code !== SdkErrorCode.InvalidResult) throw error;
  }
  const checkAgain = client.acceptResultType("tools/list", "complete");
  try {
    const tools: unknown[] = [];
    let cursor: string | undefined;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = await client.request(
        { method: "tools/list", params: { cursor, _meta } },
        anyPage,
        options,
      );
      tools.push(...page.tools);
      cursor = page.nextCursor;
      if (cursor === undefined) return tools;
    }
    throw new Error(`its list of tools has more than ${MAX_PAGES} pages`);
  } finally {
    checkAgain();
  }
}

/** The adapter refuses a whole list over a repeated name, and offers tools that it cannot call. */
function screen(given: unknown[]): Screened {
  const usable = new Map<string, McpTool>();
  const leftOut: Listed[] = [];
  for (const tool of given.filter(isRecord).map(mend)) {
    const name = String(tool.name);
    const defect = usable.has(name) ? "it is listed a second time" : defectOf(tool);
    if (defect) leftOut.push({ name, description: "", inputSchema: {}, readOnly: false, defect });
    else usable.set(name, tool);
  }
  return { usable, leftOut };
}

/** Given an output schema, the adapter would turn a finished write that breaks it into an error. */
function mend({ outputSchema: _unused, inputSchema = {}, ...tool }: Fields): McpTool {
  return {
    ...tool,
    description: tool.description || tool.title || tool.name,
    inputSchema: isRecord(inputSchema) ? { type: "object", ...inputSchema } : inputSchema,
  } as McpTool;
}

function defectOf(tool: McpTool): string | undefined {
  const [issue] = specTypeSchemas.Tool["~standard"].validate(tool).issues ?? [];
  if (issue) return `${issue.path?.join(".")}: ${issue.message}`;
  return tool.execution?.taskSupport === "required" ? "it runs only as an MCP task" : undefined;
}

/** The adapter writes to the console about each format that it does not know, such as "uint32". */
function withoutFormats(tool: McpTool): McpTool {
  return JSON.parse(JSON.stringify(tool), (key, value: unknown) =>
    key === "format" && typeof value === "string" ? undefined : value,
  );
}
