import type { Tool as McpTool } from "@modelcontextprotocol/client";
import { z } from "zod";
import { isRecord } from "../common/json.js";
import type { Tool } from "../pipeline/tool.js";

const names = z.array(z.string());
const variables = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean()]).transform(String),
);
const milliseconds = z.int().positive().max(3_600_000);

const fields = {
  type: z
    .enum(["stdio", "http", "streamable-http", "streamable_http", "streamableHttp", "sse"])
    .optional(),
  command: z.string().min(1).optional(),
  args: names.optional(),
  env: variables.optional(),
  cwd: z.string().optional(),
  url: z.string().min(1).optional(),
  headers: variables.optional(),
  bearerToken: z.string().optional(),
  /** The allow-list, by the server's own names. */
  tools: names.optional(),
  excludeTools: names.optional(),
  /** Believe the server when it says that a tool only reads. */
  trusted: z.boolean().optional(),
  /** Tell the server who is asking. */
  passIdentity: z.boolean().optional(),
  timeoutMs: milliseconds.optional(),
  /** How long an answer waits for the server to start. */
  startTimeoutMs: milliseconds.optional(),
  disabled: z.boolean().optional(),
};

/** What other hosts call the same settings. */
const SYNONYMS = new Map([
  ["transport", "type"],
  ["transportType", "type"],
  ["serverUrl", "url"],
  ["httpUrl", "url"],
  ["allowedTools", "tools"],
  ["includeTools", "tools"],
  ["disabledTools", "excludeTools"],
]);

function inOurWords(entry: unknown): unknown {
  if (!isRecord(entry)) return entry;
  return Object.fromEntries(
    Object.entries(entry).map(([key, value]) => [SYNONYMS.get(key) ?? key, value]),
  );
}

// Loose, so that an entry pasted from another host works whatever else it holds.
const entry = z
  .looseObject(fields)
  .refine(({ command, url, disabled }) => disabled || !command !== !url, {
    error: 'Give either "command" or "url".',
  });

/** The `mcpServers` section of hrdesk.json. */
export const mcpServersSettings = z
  .record(
    z.string().min(1),
    z.preprocess((given: z.input<typeof entry>) => inOurWords(given), entry),
  )
  .default({});

export type McpServers = z.input<typeof mcpServersSettings>;
export type ServerSettings = z.output<typeof entry>;

export function ignoredSettings(settings: ServerSettings): string[] {
  return Object.keys(settings).filter((key) => !Object.hasOwn(fields, key));
}

/** Where a request's `_meta` says who is asking. */
export const CALLER_KEY = "hrdesk/caller";

/** Where a listed tool's `_meta` says why it cannot be used. */
export const DEFECT_KEY = "hrdesk/defect";

export interface ServerSpec {
  name: string;
  settings: ServerSettings;
  /** For a server that ships with hrdesk: its tools, known without asking it. */
  ownTools?: readonly Tool[];
  /** Adds what MCP does not carry, such as example phrasings. */
  enrich?: (tool: Tool) => Tool;
}

/** A tool as its server lists it or, with `reaches`, one that stands for its resources or prompts. */
export type Listed = McpTool & { reaches?: "resources" | "prompts" };

export function claimsReadOnly(listed: Listed): boolean {
  return listed.annotations?.readOnlyHint === true;
}

/** Enough for an installed server to start, and little enough that an answer takes under 5 s. */
export function startTimeoutOf({ settings }: ServerSpec): number {
  return settings.startTimeoutMs ?? 3000;
}

export function callTimeoutOf({ settings }: ServerSpec): number {
  return settings.timeoutMs ?? 30_000;
}
