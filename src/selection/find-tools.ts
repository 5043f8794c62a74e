import { z } from "zod";
import { isRecord, ToolError } from "../runtime/result.js";
import { type Caller, defineTool, type Tool } from "../runtime/tool.js";
import { escapeMarkdown } from "../text/markdown.js";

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
