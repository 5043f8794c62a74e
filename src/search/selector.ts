import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import { z } from "zod";
import { isRecord, parseJson } from "../common/json.js";
import { escapeMarkdown } from "../common/text.js";
import { perCatalogue } from "../pipeline/catalogue.js";
import { ToolError } from "../pipeline/result.js";
import { type Caller, defineTool, type Tool } from "../pipeline/tool.js";
import type { SemanticScorer } from "./embeddings.js";
import {
  chooseStrategy,
  type Delegate,
  delegatesFor,
  type Finders,
  MAX_TOOLS,
  type Needs,
  retrieval,
  routing,
  STRATEGIES,
  tokenCounter,
} from "./strategies.js";
import { createToolSearch } from "./tool-search.js";

/** The `selection` section of hrdesk.json. */
export const selectionSettings = z
  .strictObject({
    strategy: z.enum(STRATEGIES).default("auto"),
    /** What the tool definitions in one request may cost, under retrieval. */
    toolTokens: z.int().min(200).max(100_000).default(1500),
    /** Tools that routing and retrieval never hide. */
    alwaysOffer: z.array(z.string()).max(32).default([]),
    /** The groups and MCP servers that sit behind sub-agents. Under `delegation`, by default all. */
    delegate: z.array(z.string()).optional(),
    /** An OpenAI-compatible endpoint, which serves all search in the encoder's place. */
    embeddings: z
      .strictObject({
        url: z.url({ protocol: /^https?$/ }),
        model: z.string().min(1),
        timeoutMs: z.int().min(1).max(60_000).default(1500),
      })
      .optional(),
  })
  .prefault({});

interface SelectorDeps {
  settings: z.output<typeof selectionSettings>;
  /** A tool as a model is sent it. */
  definitionOf(tool: Tool): object;
  rank(text: string, tools: readonly Tool[]): ReturnType<Finders["rank"]>;
  semantic(): Promise<SemanticScorer | undefined>;
  toolsFor(user: Caller): Promise<readonly Tool[]>;
}

interface Selection {
  /** In a stable order, so that providers' prompt caches hit. */
  tools: readonly Tool[];
  delegates: readonly Delegate[];
}

export interface ToolSelector {
  /** What to offer in one model request. `tools` is the same array until the catalogue changes. */
  select(tools: readonly Tool[], messages: readonly BaseMessage[]): Promise<Selection>;
  /** Best first. */
  search(tools: readonly Tool[], query: string, limit: number): Promise<Tool[]>;
  /** `find_tools`, which must join the catalogue. */
  readonly finder: Tool;
  /** Whether a selection can hold sub-agents. */
  readonly delegating: boolean;
}

const FOUND_AT_ONCE = 5;
/** How many of the tools last called or found stay on offer. */
const KEPT_IN_USE = 32;

export function createSelector(deps: SelectorDeps): ToolSelector {
  const { settings } = deps;
  const delegating = settings.strategy === "delegation" || settings.delegate !== undefined;
  const search = createToolSearch(deps.semantic);
  const tokensOf = tokenCounter(deps.definitionOf);
  // It never finds a tool that sits behind a sub-agent.
  const finder = findTools(async (user, query) =>
    search(layoutOf(await deps.toolsFor(user)).direct, query, { limit: FOUND_AT_ONCE }),
  );

  // Delegates depend on the catalogue alone, as the graph looks up a running one's tools again.
  const layoutOf = perCatalogue((catalogue) => {
    const all = catalogue.filter(({ name }) => name !== FIND_TOOLS);
    const delegates = delegating ? delegatesFor(all, settings.delegate) : [];
    const delegated = new Set(delegates.flatMap(({ tools }) => tools));
    const direct = delegated.size > 0 ? all.filter((tool) => !delegated.has(tool)) : all;
    return { all, direct, delegates };
  });

  const pickerFor = perCatalogue((catalogue) => {
    const { direct, delegates } = layoutOf(catalogue);
    const room = MAX_TOOLS - delegates.length;
    const chosen = chooseStrategy(direct, settings.strategy, room, tokensOf);
    if (chosen === "all") return async (): Promise<Tool[]> => direct;

    const byName = new Map(direct.map((tool) => [tool.name, tool]));
    const named = (names: readonly string[]): Tool[] =>
      names.flatMap((name) => byName.get(name) ?? []);
    const always = new Set(named(settings.alwaysOffer));
    const finders: Finders = {
      rank: (text) => deps.rank(text, catalogue).filter(({ tool }) => byName.has(tool.name)),
      search: (query, limit) => search(direct, query, { limit }),
    };
    const strategy =
      chosen === "routing"
        ? routing(direct, finders)
        : retrieval(finders, always, settings.toolTokens - tokensOf(finder, ...always), tokensOf);

    return async (messages: readonly BaseMessage[]): Promise<Tool[]> => {
      const inUse = named(namesInUse(messages)).slice(0, KEPT_IN_USE);
      const wanted = new Set([...always, ...inUse, ...(await strategy(needsOf(messages)))]);
      const offered = new Set([...wanted].slice(0, room - 1));
      // What never changes comes first, and the rest in the catalogue's order, for prompt caches.
      const rest = direct.filter((tool) => offered.has(tool) && !always.has(tool));
      return [...always, ...(offered.size < direct.length ? [finder] : []), ...rest];
    };
  });

  return {
    finder,
    delegating,
    select: async (tools, messages) => ({
      tools: await pickerFor(tools)(messages),
      delegates: layoutOf(tools).delegates,
    }),
    search: (tools, query, limit) => search(layoutOf(tools).all, query, { limit, patient: true }),
  };
}

const LONGEST_CONTEXT = 500;

function needsOf(messages: readonly BaseMessage[]): Needs {
  const asked = messages.findLastIndex(({ type }) => type === "human");
  const earlier = messages.slice(0, Math.max(0, asked));
  const lastOf = (kind: string): string =>
    earlier.findLast(({ type }) => type === kind)?.text.slice(-LONGEST_CONTEXT) ?? "";
  return {
    question: messages[asked]?.text ?? "",
    before: `${lastOf("human")} ${lastOf("ai")}`.trim(),
  };
}

/** The tools that were called or found, latest first. */
function namesInUse(messages: readonly BaseMessage[]): string[] {
  return [...new Set(messages.toReversed().flatMap(namesIn))];
}

function namesIn(message: BaseMessage): string[] {
  if (message.type !== "tool" || message.name !== FIND_TOOLS)
    return (message as AIMessage).tool_calls?.map(({ name }) => name) ?? [];
  // It comes from graph state, so it may hold anything.
  const result = parseJson(message.text);
  const found = isRecord(result) && Array.isArray(result.tools) ? result.tools : [];
  return found.filter(isRecord).map(({ name }) => String(name));
}

export const FIND_TOOLS = "find_tools";
const SHORT_DESCRIPTION = 160;

function findTools(search: (user: Caller, query: string) => Promise<Tool[]>): Tool {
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
