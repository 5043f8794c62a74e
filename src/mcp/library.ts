import {
  type CacheableRequestOptions,
  type Client,
  ProtocolError,
} from "@modelcontextprotocol/client";
import type { Fields } from "../common/json.js";
import { describeContent, describeResource } from "./results.js";
import type { Listed } from "./settings.js";

/** A server's resources and prompts, each reached through one more tool. */
export async function libraryTools(name: string, client: Client): Promise<Listed[]> {
  const offered = client.getServerCapabilities() ?? {};
  // Some SDKs announce both whether or not the server has any.
  const [resources, prompts] = await Promise.all([
    offered.resources ? listResources(client, FRESH) : [],
    offered.prompts ? listPrompts(client, FRESH) : [],
  ]);
  return [
    ...(resources.length > 0 ? [resourceTool(name)] : []),
    ...(prompts.length > 0 ? [promptTool(name)] : []),
  ];
}

/** People share a connection, so nothing may come from the SDK's cache. */
const FRESH = { cacheMode: "bypass" } as const;

export async function readLibrary(
  client: Client,
  { reaches }: Listed,
  args: Fields,
  _meta: Fields | undefined,
  given: CacheableRequestOptions,
): Promise<Fields> {
  const options = { ...given, ...FRESH };
  const {
    uri,
    name,
    values = [],
  } = args as { uri?: string; name?: string; values?: { name: string; value: string }[] };
  if (reaches === "resources") {
    if (!uri) return { resources: await listResources(client, options, _meta) };
    const { contents } = await client.readResource({ uri, _meta }, options);
    return { contents: contents.map(describeResource) };
  }
  if (!name) return { prompts: await listPrompts(client, options, _meta) };
  const filled = Object.fromEntries(values.map(({ name, value }) => [name, value]));
  const { messages } = await client.getPrompt({ name, arguments: filled, _meta }, options);
  return { messages: messages.map(({ role, content }) => ({ role, ...describeContent(content) })) };
}

async function listResources(
  client: Client,
  options: CacheableRequestOptions,
  _meta?: Fields,
): Promise<Fields[]> {
  const [fixed, templated] = await Promise.all([
    client.listResources({ _meta }, options).catch(unlessRefused),
    client.listResourceTemplates({ _meta }, options).catch(unlessRefused),
  ]);
  const templates = (templated?.resourceTemplates ?? []).map((one) => ({
    ...one,
    uri: one.uriTemplate,
  }));
  return [...(fixed?.resources ?? []), ...templates].map(({ uri, name, description }) => ({
    uri,
    name,
    description,
  }));
}

async function listPrompts(
  client: Client,
  options: CacheableRequestOptions,
  _meta?: Fields,
): Promise<Fields[]> {
  const listed = await client.listPrompts({ _meta }, options).catch(unlessRefused);
  return (listed?.prompts ?? []).map(({ name, description, arguments: values }) => ({
    name,
    description,
    values,
  }));
}

/** A server that lacks one of these lists still has its tools. */
function unlessRefused(error: unknown): undefined {
  if (error instanceof ProtocolError) return undefined;
  throw error;
}

const TEXT = { type: "string" };

function resourceTool(server: string): Listed {
  return {
    name: "read_resource",
    reaches: "resources",
    description: `Read a document or other resource of ${server}. With no uri, lists them.`,
    inputSchema: { type: "object", properties: { uri: TEXT } },
    annotations: { readOnlyHint: true },
  };
}

function promptTool(server: string): Listed {
  const value = {
    type: "object",
    properties: { name: TEXT, value: TEXT },
    required: ["name", "value"],
  };
  return {
    name: "get_prompt",
    reaches: "prompts",
    description: `Get a prompt template of ${server}, filled with values. With no name, lists them.`,
    inputSchema: {
      type: "object",
      properties: { name: TEXT, values: { type: "array", items: value } },
    },
    annotations: { readOnlyHint: true },
  };
}
