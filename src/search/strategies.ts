// The ways to offer a model fewer tools than there are: routing, retrieval and delegation.
import { tally } from "../common/text.js";
import { perObject } from "../pipeline/catalogue.js";
import { legalToolName, type Tool } from "../pipeline/tool.js";
import { isStopWord, words } from "./terms.js";

/** In one model request. It is OpenAI's limit, and the lowest among the providers. */
export const MAX_TOOLS = 128;

export const STRATEGIES = ["auto", "all", "routing", "retrieval", "delegation"] as const;

/** What a thread says about the tools that it needs. */
export interface Needs {
  question: string;
  /** The exchange before it, which is all that "yes, please" has to go on. */
  before: string;
}

/** Picks the tools that a request calls for, the likeliest first. It is made once for a catalogue. */
type Strategy = (needs: Needs) => Promise<Tool[]>;

/** What the strategies work with, bound to one catalogue. */
export interface Finders {
  /** By the matcher, which knows tools from their examples. Best first, scored from 0 to 1. */
  rank(text: string): { tool: Tool; score: number }[];
  search(query: string, limit: number): Promise<Tool[]>;
}

/** An estimate of what offering the tools adds to a prompt. */
type TokenCounter = (...tools: readonly Tool[]) => number;

const CHARACTERS_PER_TOKEN = 4;

export function tokenCounter(definitionOf: (tool: Tool) => object): TokenCounter {
  const lengthOf = perObject((tool: Tool) => JSON.stringify(definitionOf(tool)).length);
  return (...tools) => tools.reduce((sum, tool) => sum + lengthOf(tool), 0) / CHARACTERS_PER_TOKEN;
}

/** Room for every built-in tool and a small MCP server. */
const FEW = { tools: 48, tokens: 10_000 };
const ROUTABLE = { tools: 96, groupTokens: 2500 };

/** The strategy for the tools that no sub-agent has. */
export function chooseStrategy(
  tools: readonly Tool[],
  configured: (typeof STRATEGIES)[number],
  room: number,
  tokensOf: TokenCounter,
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

/** A tool with no group is its own. */
function groupOf(tool: Tool): string {
  return tool.group ?? tool.name;
}

function groupsOf(tools: readonly Tool[]): Map<string, Tool[]> {
  const groups = new Map<string, Tool[]>();
  for (const tool of tools) {
    const members = groups.get(groupOf(tool)) ?? [];
    members.push(tool);
    groups.set(groupOf(tool), members);
  }
  return groups;
}

const LEAST_MATCH = 0.2;
/** A second topic in one question scores lower than the first, but not far lower. */
const LEAST_SHARE_OF_BEST = 0.6;
const MOST_GROUPS = 3;

/** The whole groups that the matcher, or else the best search result, points to. */
export function routing(tools: readonly Tool[], { rank, search }: Finders): Strategy {
  const groups = groupsOf(tools);

  async function leadsFor(text: string): Promise<Tool[]> {
    const ranked = rank(text);
    const least = Math.max(LEAST_MATCH, (ranked[0]?.score ?? 0) * LEAST_SHARE_OF_BEST);
    const matched = ranked.filter(({ score }) => score >= least).map(({ tool }) => tool);
    return [...matched.slice(0, 1), ...(await search(text, 1)), ...matched];
  }

  return async ({ question, before }) => {
    const own = await leadsFor(question);
    const leads = [...own, ...(before ? await leadsFor(before) : []).slice(0, 1)];
    const chosen = [...new Set(leads.map(groupOf))].slice(0, MOST_GROUPS);
    // The leads come first, so that they survive when a group is too large to offer whole.
    return [
      ...leads.filter((tool) => chosen.includes(groupOf(tool))),
      ...chosen.flatMap((group) => groups.get(group) ?? []),
    ];
  };
}

const MATCHED = 3;
const SEARCHED = 12;
const FROM_CONTEXT = 3;

/** The best tools for the question that fit in `tokens`. `offered` are there already. */
export function retrieval(
  { rank, search }: Finders,
  offered: ReadonlySet<Tool>,
  tokens: number,
  tokensOf: TokenCounter,
): Strategy {
  return async ({ question, before }) => {
    const matched = rank(question)
      .filter(({ tool, score }) => tool.examples && score >= LEAST_MATCH)
      .map(({ tool }) => tool)
      .slice(0, MATCHED);
    const searched = await Promise.all([search(question, SEARCHED), search(before, FROM_CONTEXT)]);
    const candidates = interleave([matched, ...searched]).filter((tool) => !offered.has(tool));
    // The matcher's best and the search's best are offered even when they do not fit.
    const assured = matched.length > 0 ? 2 : 1;
    const picked: Tool[] = [];
    for (const tool of new Set(candidates))
      if (picked.length < assured || tokensOf(...picked, tool) <= tokens) picked.push(tool);
    return picked;
  };
}

function interleave(rankings: Tool[][]): Tool[] {
  const depth = Math.max(...rankings.map(({ length }) => length));
  return Array.from({ length: depth }, (_, place) =>
    rankings.flatMap((tools) => tools[place] ?? []),
  ).flat();
}

/** A group of tools behind a sub-agent. The model reaches it by calling `name` with a task. */
export interface Delegate {
  name: string;
  description: string;
  tools: readonly Tool[];
}

/** A sub-agent for each of the named groups, or for every group. Confidential tools stay direct. */
export function delegatesFor(
  tools: readonly Tool[],
  named: readonly string[] | undefined,
): Delegate[] {
  const eligible = tools.filter(
    ({ group, sensitivity }) =>
      group && sensitivity !== "confidential" && (named?.includes(group) ?? true),
  );
  const taken = new Set(tools.map(({ name }) => name));
  const delegates = [...groupsOf(eligible)].flatMap(([group, members]) =>
    inParts(members).map((part) => toDelegate(group, part, taken)),
  );
  // They take at most half of a request. Smaller groups past that are found by search.
  return delegates.sort((a, b) => b.tools.length - a.tools.length).slice(0, MAX_TOOLS / 2);
}

/** A sub-agent's request holds no more tools than any other. */
function inParts(tools: Tool[]): Tool[][] {
  const count = Math.ceil(tools.length / MAX_TOOLS);
  const size = Math.ceil(tools.length / count);
  return Array.from({ length: count }, (_, part) => tools.slice(part * size, (part + 1) * size));
}

function toDelegate(group: string, tools: Tool[], taken: Set<string>): Delegate {
  let name = legalToolName(`ask_${group}`);
  for (let copy = 2; taken.has(name); copy++) name = legalToolName(`ask_${group}_${copy}`);
  taken.add(name);
  return {
    name,
    description: `Hand a task to the ${group} specialist, who has: ${summaryOf(tools)}.`,
    tools,
  };
}

const LONGEST_SUMMARY = 400;

/** The tools' names or, when there are too many, the words that recur most in them. */
function summaryOf(tools: readonly Tool[]): string {
  const names = tools.map(({ alias, name }) => alias ?? name);
  if (names.join(", ").length <= LONGEST_SUMMARY) return names.join(", ");
  const topics = [...tally(names.flatMap(words)).keys()].filter((word) => !isStopWord(word));
  return `${tools.length} tools about ${topics.slice(0, 45).join(", ")}`;
}
