import type { Tool } from "../runtime/tool.js";
import { tokensOf } from "./budget.js";
import { groupsOf } from "./routing.js";
import type { SelectionSettings } from "./settings.js";

/** Room for every built-in tool and a small MCP server. */
const FEW = { tools: 48, tokens: 10_000 };
const ROUTABLE = { tools: 96, groupTokens: 2500 };

/** The strategy for the tools that no sub-agent has. */
export function chooseStrategy(
  tools: readonly Tool[],
  configured: SelectionSettings["strategy"],
  room: number,
): "all" | "routing" | "retrieval" {
  if (configured === "all") return tools.length <= room ? "all" : "retrieval";
  if (configured === "routing" || configured === "retrieval") return configured;
  if (tools.length <= FEW.tools && tokensOf(...tools) <= FEW.tokens) return "all";
  const isRoutable =
    tools.length <= ROUTABLE.tools &&
    tools.every(({ group }) => group) &&
    [...groupsOf(tools).values()].every((group) => tokensOf(...group) <= ROUTABLE.groupTokens);
  return isRoutable ? "routing" : "retrieval";
}
