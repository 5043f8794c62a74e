import type { BaseMessage } from "@langchain/core/messages";
import { z } from "zod";
import { isRecord } from "../common/json.js";
import { escapeMarkdown } from "../common/text.js";
import { ToolError } from "../pipeline/result.js";
import { type Caller, defineTool, type Tool } from "../pipeline/tool.js";

/** A group of tools behind a sub-agent. The model reaches it by calling `name` with a task. */
export interface Delegate {
  name: string;
  description: string;
  tools: readonly Tool[];
}

export interface Selection {
  /** In a stable order, so that providers' prompt caches hit. */
  tools: readonly Tool[];
  delegates?: readonly Delegate[];
}

export interface ToolSelector {
  /** What to offer in one model request. `tools` is the same array until the catalogue changes. */
  select(tools: readonly Tool[], messages: readonly BaseMessage[]): Promise<Selection>;
  /** Best first. */
  search(tools: readonly Tool[], query: string, limit: number): Promise<Tool[]>;
  /** Tools that selection itself needs, such as `find_tools`. They join the catalogue. */
  readonly ownTools: readonly Tool[];
}

/** The `selection` section of hrdesk.json. */
export const selectionSettings = z
  .strictObject({
    strategy: z.enum(["auto", "all", "routing", "retrieval", "delegation"]).default("auto"),
    /** What the tool definitions in one request may cost, under retrieval. */
    toolTokens: z.int().min(200).max(100_000).default(1500),
    /** Tools that routing and retrieval never hide. */
    alwaysOffer: z.array(z.string()).max(32).default([]),
    /** The groups and MCP servers that sit behind sub-agents. Under `delegation`, by default all. */
    delegate: z.array(z.string()).optional(),
    /** An OpenAI-compatible endpoint, which makes tool and policy search hybrid. */
    embeddings: z
      .strictObject({
        url: z.url({ protocol: /^https?$/ }),
        model: z.string().min(1),
        timeoutMs: z.int().min(1).max(60_000).default(1500),
      })
      .optional(),
  })
  .prefault({});

export type SelectionSettings = z.output<typeof selectionSettings>;

export const FIND_TOOLS = "find_tools";

const SHORT_DESCRIPTION = 160;

export function findTools(search: (user: Caller, query: string) => Promise<Tool[]>): Tool {
  return defineTool({
    name: FIND_TOOLS,
    description:
      "More tools exist than you see. If none here fits, search for one; you can then call it.",
    input: z.strictObject({
      query: z.string().trim().min(2).max(500).describe("What the tool should do"),
    }),
    effect: "read",
    audited: [],
    async run({ query }, { user }) {
      const found = await search(user, query);
      if (found.length === 0) {
        throw new ToolError(
          "not_found",
          "No tool does that.",
          "Try other words once, then say that you cannot do it.",
        );
      }
      return {
        tools: found.map(({ name, description }) => ({
          name,
          description: description.slice(0, SHORT_DESCRIPTION),
        })),
      };
    },
    render: ({ tools }) =>
      tools
        .map(({ name, description }) => `- ${escapeMarkdown(`${name}: ${description}`)}`)
        .join("\n"),
  });
}

/** The names in a result of `find_tools`. It comes from graph state, so it may hold anything. */
export function namesFound(result: unknown): string[] {
  const tools = isRecord(result) && Array.isArray(result.tools) ? result.tools : [];
  return tools.filter(isRecord).map(({ name }) => String(name));
}
