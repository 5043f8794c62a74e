// A server's list of tools: how each becomes one of ours, and how the list is kept on disk.
import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import type { Fields } from "../common/json.js";
import type { JsonSchema, Schema } from "../pipeline/schema.js";
import { defineTool, legalToolName, type Tool, type ToolContext } from "../pipeline/tool.js";
import { addressOf, callTimeoutOf, type ServerSpec, type Surroundings } from "./settings.js";

/** A tool as its server lists it or, with `reaches`, one that stands for its resources or prompts. */
export interface Listed {
  name: string;
  description: string;
  inputSchema: JsonSchema;
  /** What the server claims. */
  readOnly: boolean;
  reaches?: "resources" | "prompts";
  /** Why it cannot be used. */
  defect?: string;
}

export interface RemoteCall {
  /** The server's own name for the tool. */
  name: string;
  args: Fields;
  context: ToolContext;
  /** It may change something, so it must never be sent twice. */
  write: boolean;
}

type Send = (call: RemoteCall) => Promise<Fields>;

export function isAllowed({ settings }: ServerSpec, name: string): boolean {
  const { tools = ["*"], excludeTools = [] } = settings;
  return !excludeTools.includes(name) && (tools.includes("*") || tools.includes(name));
}

/** Why each tool that was wanted and is not offered cannot be. */
export function problemsWith(spec: ServerSpec, listing: readonly Listed[]): string[] {
  const missing = (spec.settings.tools ?? [])
    .filter((name) => name !== "*" && !listing.some((listed) => listed.name === name))
    .map((name) => `"tools" names ${name}, which the server does not have`);
  const leftOut = listing
    .filter(({ name, defect }) => defect && isAllowed(spec, name))
    .map(({ name, defect }) => `${name} is left out: ${defect}`);
  return [...missing, ...leftOut];
}

/** A listed tool, with the policy that its server's settings give it. */
export function fromListed(spec: ServerSpec, listed: Listed, send: Send): Tool {
  const doubted = listed.readOnly && !spec.settings.trusted;
  const tool = defineTool({
    name: listed.name,
    description: listed.description,
    input: listed.inputSchema,
    effect: listed.readOnly && !doubted ? "read" : "write",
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
    run: (args, context) =>
      send({ name: tool.name, args, context, write: tool.effect === "write" }),
  };
  return spec.enrich?.(remote) ?? remote;
}

/** With "__" in a server's name, a__b + c could be a + b__c. An added dot earns such a name a hash. */
function nameOn(server: string, tool: string): string {
  return legalToolName(`${server.replace(/__|_$/g, ".$&")}__${tool}`);
}

type Cached = { at: number; tools: Listed[] };

const cachedTool = z.object({ name: z.string(), inputSchema: z.object({}), readOnly: z.boolean() });
const cached = z.object({ at: z.number(), tools: z.array(cachedTool) });

/** A server's list, shared between processes. A cache that cannot be used only costs a connection. */
export function readCache(spec: ServerSpec, around: Surroundings): Cached | undefined {
  try {
    const stored: unknown = JSON.parse(readFileSync(cacheFile(spec, around), "utf8"));
    // Not zod's copy, whose keys are reordered: lists are compared as JSON.
    return cached.safeParse(stored).success ? (stored as Cached) : undefined;
  } catch {
    return undefined;
  }
}

export function writeCache(spec: ServerSpec, around: Surroundings, tools: readonly Listed[]): void {
  try {
    const draft = join(around.cacheFolder, randomUUID());
    mkdirSync(around.cacheFolder, { recursive: true, mode: 0o700 });
    writeFileSync(draft, JSON.stringify({ at: Date.now(), tools }));
    renameSync(draft, cacheFile(spec, around));
  } catch {
    // The next process asks the server.
  }
}

/** Changes with the server's settings, and when a file on its command line is edited. */
function cacheFile(spec: ServerSpec, { cacheFolder, variables }: Surroundings): string {
  const address = addressOf(spec, variables);
  const edits = "args" in address && address.args.map((arg) => editedAt(resolve(address.cwd, arg)));
  const hash = createHash("sha256").update(JSON.stringify([address, edits || []]));
  return join(cacheFolder, `${hash.digest("hex").slice(0, 32)}.json`);
}

function editedAt(path: string): number {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.mtimeMs : 0;
  } catch {
    return 0;
  }
}
