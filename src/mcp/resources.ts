// A server's resources and prompts, each reached through one more tool. The adapter has no prompts,
// and it reads resources with no caller, from a cache that everyone shares.
import { type Client, ProtocolError } from "@modelcontextprotocol/client";
import type { Fields } from "../common/json.js";
import type { Listed } from "./listing.js";
import type { Requester } from "./questions.js";
import { describeContent, describeResource } from "./results.js";

const TEXT = { type: "string" };
const VALUES = {
  type: "array",
  items: { type: "object", properties: { name: TEXT, value: TEXT }, required: ["name", "value"] },
};

export async function resourceTools(server: string, client: Client): Promise<Listed[]> {
  const offered = client.getServerCapabilities() ?? {};
  const request: Requester = (send) => send({}, { cacheMode: "bypass" });
  // Some SDKs announce both whether or not the server has any.
  const [resources, prompts] = await Promise.all([
    offered.resources ? listResources(client, request) : [],
    offered.prompts ? listPrompts(client, request) : [],
  ]);
  const tools: Listed[] = [];
  if (resources.length > 0) {
    tools.push({
      name: "read_resource",
      reaches: "resources",
      description: `Read a document or other resource of ${server}. With no uri, lists them.`,
      inputSchema: { type: "object", properties: { uri: TEXT } },
      readOnly: true,
    });
  }
  if (prompts.length > 0) {
    tools.push({
      name: "get_prompt",
      reaches: "prompts",
      description: `Get a prompt template of ${server}, filled with values. With no name, lists them.`,
      inputSchema: { type: "object", properties: { name: TEXT, values: VALUES } },
      readOnly: true,
    });
  }
  return tools;
}

export async function readResource(
  client: Client,
  request: Requester,
  args: Fields,
): Promise<Fields> {
  const { uri } = args as { uri?: string };
  if (!uri) return { resources: await listResources(client, request) };
  const { contents } = await request((extra, options) =>
    client.readResource({ uri, ...extra }, options),
  );
  return { contents: contents.map(describeResource) };
}

export async function getPrompt(client: Client, request: Requester, args: Fields): Promise<Fields> {
  const { name, values = [] } = args as {
    name?: string;
    values?: { name: string; value: string }[];
  };
  if (!name) return { prompts: await listPrompts(client, request) };
  const filled = Object.fromEntries(values.map(({ name, value }) => [name, value]));
  const { messages } = await request((extra, options) =>
    client.getPrompt({ name, arguments: filled, ...extra }, options),
  );
  return { messages: messages.map(({ role, content }) => ({ role, ...describeContent(content) })) };
}

async function listResources(client: Client, request: Requester): Promise<Fields[]> {
  const [fixed, templated] = await Promise.all([
    request(client.listResources.bind(client)).catch(unlessRefused),
    request(client.listResourceTemplates.bind(client)).catch(unlessRefused),
  ]);
  const templates = templated?.resourceTemplates.map((one) => ({ ...one, uri: one.uriTemplate }));
  const all = [...(fixed?.resources ?? []), ...(templates ?? [])];
  return all.map(({ uri, name, description }) => ({ uri, name, description }));
}

async function listPrompts(client: Client, request: Requester): Promise<Fields[]> {
  const { prompts = [] } =
    (await request(client.listPrompts.bind(client)).catch(unlessRefused)) ?? {};
  return prompts.map(({ name, description, arguments: values }) => ({ name, description, values }));
}

/** A server that lacks one of these lists still has its tools. */
function unlessRefused(error: unknown): undefined {
  if (error instanceof ProtocolError) return undefined;
  throw error;
}
