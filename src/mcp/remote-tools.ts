import type { Fields } from "../common/json.js";
import type { Schema } from "../pipeline/schema.js";
import { defineTool, legalToolName, type Tool } from "../pipeline/tool.js";
import type { RemoteCall } from "./call.js";
import {
  callTimeoutOf,
  claimsReadOnly,
  DEFECT_KEY,
  type Listed,
  type ServerSpec,
} from "./settings.js";

export type Send = (name: string, call: Omit<RemoteCall, "listed">) => Promise<Fields>;

export function isAllowed(
  { settings: { tools, excludeTools } }: ServerSpec,
  name: string,
): boolean {
  return !excludeTools?.includes(name) && (!tools || tools.includes("*") || tools.includes(name));
}

/** The tools that can be offered, and why each other one that was wanted cannot. */
export function screen(
  spec: ServerSpec,
  listing: readonly Listed[],
): { usable: Listed[]; problems: string[] } {
  const usable = new Map<string, Listed>();
  const problems = (spec.settings.tools ?? [])
    .filter((name) => name !== "*" && !listing.some((listed) => listed.name === name))
    .map((name) => `"tools" names ${name}, which the server does not have`);
  for (const listed of listing.filter(({ name }) => isAllowed(spec, name))) {
    const defect = usable.has(listed.name) ? "it is listed a second time" : defectOf(listed);
    if (defect) problems.push(`${listed.name} is left out: ${defect}`);
    else usable.set(listed.name, listed);
  }
  return { usable: [...usable.values()], problems };
}

function defectOf({ execution, _meta }: Listed): unknown {
  return execution?.taskSupport === "required"
    ? "it runs only as an MCP task"
    : _meta?.[DEFECT_KEY];
}

/** A listed tool, with the policy that its server's settings give it. */
export function fromListed(spec: ServerSpec, listed: Listed, send: Send): Tool {
  const doubted = claimsReadOnly(listed) && !spec.settings.trusted;
  const tool = defineTool({
    name: listed.name,
    description: listed.description || listed.title || listed.name,
    input: listed.inputSchema,
    effect: claimsReadOnly(listed) && !doubted ? "read" : "write",
    // It probably does only read, so a direct call must not be answered with an earlier result.
    ...(doubted && { stillStands: async (_first, { requestId }) => Boolean(requestId) }),
    run: () => undefined,
  });
  // A schema that we cannot run, such as one with Python's patterns, is left to the server to check.
  const validate: Schema["validate"] = (args) =>
    tool.schema.validate(args).catch(() => ({ valid: true, args: args as Fields }));
  return onServer(spec, { ...tool, schema: { json: listed.inputSchema, validate } }, send);
}

/** The same tool, named for its server and run there. */
export function onServer(spec: ServerSpec, tool: Tool, send: Send): Tool {
  const remote: Tool = {
    ...tool,
    name: nameOn(spec.name, tool.name),
    alias: tool.name,
    group: spec.name,
    timeoutMs: callTimeoutOf(spec),
    run: (args, context) => send(tool.name, { args, context, write: tool.effect === "write" }),
  };
  return spec.enrich?.(remote) ?? remote;
}

/** With "__" in a server's name, a__b + c could be a + b__c. An added dot earns such a name a hash. */
function nameOn(server: string, tool: string): string {
  return legalToolName(`${server.replace(/__|_$/g, ".$&")}__${tool}`);
}
