import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import { parseJson } from "../common/json.js";
import { definitionOf } from "../models/request.js";
import type { Tool } from "../pipeline/tool.js";
import { FIND_TOOLS, namesFound, type SelectionSettings } from "./selector.js";

/** Picks the tools that a request calls for, the likeliest first. It is made once for a catalogue. */
export interface Strategy {
  pick(needs: Needs): Promise<readonly Tool[]>;
}

/** What the strategies work with, bound to one catalogue. */
export interface Finders {
  /** By the matcher, which knows tools from their examples. Best first, scored from 0 to 1. */
  rank(text: string): { tool: Tool; score: number }[];
  search(query: string, limit: number): Promise<Tool[]>;
}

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

const MOST_GROUPS = 3;
const LEAST_ROUTING_MATCH = 0.2;
/** A second topic in one question scores lower than the first, but not far lower. */
const LEAST_SHARE_OF_BEST = 0.6;

/** Tools by their group. One with no group is its own. */
export function groupsOf(tools: readonly Tool[]): Map<string, Tool[]> {
  const groups = new Map<string, Tool[]>();
  for (const tool of tools) {
    const members = groups.get(groupOf(tool)) ?? [];
    members.push(tool);
    groups.set(groupOf(tool), members);
  }
  return groups;
}

/** The whole groups that the matcher, or else the best search result, points to. */
export function routing(tools: readonly Tool[], { rank, search }: Finders): Strategy {
  const groups = groupsOf(tools);

  async function leadsFor(text: string): Promise<Tool[]> {
    const ranked = rank(text);
    const least = Math.max(LEAST_ROUTING_MATCH, (ranked[0]?.score ?? 0) * LEAST_SHARE_OF_BEST);
    const matched = ranked.filter(({ score }) => score >= least).map(({ tool }) => tool);
    return [...matched.slice(0, 1), ...(await search(text, 1)), ...matched];
  }

  return {
    async pick({ question, before }) {
      const own = await leadsFor(question);
      const leads = [...own, ...(before ? await leadsFor(before) : []).slice(0, 1)];
      const chosen = [...new Set(leads.map(groupOf))].slice(0, MOST_GROUPS);
      // The leads come first, so that they survive when a group is too large to offer whole.
      return [
        ...leads.filter((tool) => chosen.includes(groupOf(tool))),
        ...chosen.flatMap((group) => groups.get(group) ?? []),
      ];
    },
  };
}

function groupOf(tool: Tool): string {
  return tool.group ?? tool.name;
}

const MATCHED = 3;
const SEARCHED = 12;
const FROM_CONTEXT = 3;
const LEAST_MATCH = 0.2;
/** The matcher's best and the search's best are offered even when they do not fit. */
const ASSURED = 2;

/** The best tools for the question that fit in `tokens`. `offered` are there already. */
export function retrieval(
  { rank, search }: Finders,
  tokens: number,
  offered: ReadonlySet<Tool>,
): Strategy {
  return {
    async pick({ question, before }) {
      const matched = rank(question)
        .filter(({ tool, score }) => tool.examples && score >= LEAST_MATCH)
        .map(({ tool }) => tool)
        .slice(0, MATCHED);
      const rankings = await Promise.all([
        search(question, SEARCHED),
        search(before, FROM_CONTEXT),
      ]);
      const candidates = interleave([matched, ...rankings]).filter((tool) => !offered.has(tool));
      return withinBudget(candidates, tokens, matched.length > 0 ? ASSURED : 1);
    },
  };
}

function interleave(rankings: Tool[][]): Tool[] {
  const depth = Math.max(...rankings.map(({ length }) => length));
  return Array.from({ length: depth }, (_, place) =>
    rankings.flatMap((tools) => tools[place] ?? []),
  ).flat();
}

const CHARACTERS_PER_TOKEN = 4;

const costs = new WeakMap<Tool, number>();

/** An estimate of what offering the tools adds to a prompt. */
export function tokensOf(...tools: readonly Tool[]): number {
  let total = 0;
  for (const tool of tools) {
    const cost =
      costs.get(tool) ?? JSON.stringify(definitionOf(tool)).length / CHARACTERS_PER_TOKEN;
    costs.set(tool, cost);
    total += cost;
  }
  return total;
}

/** The first `assured` candidates whatever they cost, then each later one that still fits. */
export function withinBudget(candidates: readonly Tool[], tokens: number, assured: number): Tool[] {
  let spent = 0;
  return [...new Set(candidates)].filter((tool, position) => {
    if (position >= assured && spent + tokensOf(tool) > tokens) return false;
    spent += tokensOf(tool);
    return true;
  });
}

/** What a thread says about the tools that it needs. */
export interface Needs {
  question: string;
  /** The exchange before it, which is all that "yes, please" has to go on. */
  before: string;
  /** The tools that were called or found, latest first. */
  inUse: string[];
}

const LONGEST_CONTEXT = 500;

export function needsOf(messages: readonly BaseMessage[]): Needs {
  const asked = messages.findLastIndex(({ type }) => type === "human");
  const earlier = messages.slice(0, Math.max(0, asked));
  const lastOf = (kind: string): string =>
    earlier.findLast(({ type }) => type === kind)?.text.slice(-LONGEST_CONTEXT) ?? "";
  return {
    question: messages[asked]?.text ?? "",
    before: `${lastOf("human")} ${lastOf("ai")}`.trim(),
    inUse: [...new Set(messages.toReversed().flatMap(toolsIn))],
  };
}

function toolsIn(message: BaseMessage): string[] {
  if (message.type === "tool" && message.name === FIND_TOOLS)
    return namesFound(parseJson(message.text));
  return (message as AIMessage).tool_calls?.map(({ name }) => name) ?? [];
}
