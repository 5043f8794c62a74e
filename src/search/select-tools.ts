import type { BaseMessage } from "@langchain/core/messages";
import { MAX_TOOLS } from "../models/request.js";
import type { Offline } from "../offline/index.js";
import { perCatalogue } from "../pipeline/catalogue.js";
import type { Tool } from "../pipeline/tool.js";
import { delegatesFor } from "./delegation.js";
import type { SemanticScorer } from "./embeddings.js";
import type { Selection, SelectionSettings, ToolSelector } from "./selector.js";
import {
  chooseStrategy,
  type Finders,
  needsOf,
  retrieval,
  routing,
  tokensOf,
} from "./strategies.js";
import { createToolSearch } from "./tool-search.js";

export interface SelectorDeps {
  settings: SelectionSettings;
  semantic: SemanticScorer | undefined;
  rank: Offline["rank"];
  /** The `find_tools` tool. */
  finder: Tool;
}

export interface Selector extends Omit<ToolSelector, "ownTools"> {
  /** What `find_tools` gives: never a tool that sits behind a sub-agent. */
  find(tools: readonly Tool[], query: string): Promise<Tool[]>;
}

type Select = (messages: readonly BaseMessage[]) => Promise<Selection>;

const FOUND_AT_ONCE = 5;
/** How many of the tools last called or found stay on offer. */
const KEPT_IN_USE = 32;

export function buildSelector({ settings, semantic, rank, finder }: SelectorDeps): Selector {
  const search = createToolSearch(semantic);

  // Delegates depend on the catalogue alone, as the graph looks up a running one's tools again.
  const layoutOf = perCatalogue((catalogue) => {
    const all = catalogue.filter(({ name }) => name !== finder.name);
    const delegating = settings.strategy === "delegation" || settings.delegate;
    const delegates = delegating ? delegatesFor(all, settings.delegate) : [];
    const delegated = new Set(delegates.flatMap(({ tools }) => tools));
    const direct = delegated.size > 0 ? all.filter((tool) => !delegated.has(tool)) : all;
    return { all, direct, delegates };
  });

  const selectFrom = perCatalogue((catalogue): Select => {
    const { direct, delegates } = layoutOf(catalogue);
    const room = MAX_TOOLS - delegates.length;
    const chosen = chooseStrategy(direct, settings.strategy, room);
    if (chosen === "all") return async () => ({ tools: direct, delegates });

    const byName = new Map(direct.map((tool) => [tool.name, tool]));
    const named = (names: readonly string[]): Tool[] =>
      names.flatMap((name) => byName.get(name) ?? []);
    const always = new Set(named(settings.alwaysOffer));
    const finders: Finders = {
      rank: (text) => rank(text, catalogue).filter(({ tool }) => byName.has(tool.name)),
      search: (query, limit) => search(direct, query, { limit }),
    };
    const strategy =
      chosen === "routing"
        ? routing(direct, finders)
        : retrieval(finders, settings.toolTokens - tokensOf(finder, ...always), always);

    return async (messages) => {
      const needs = needsOf(messages);
      const wanted = [
        ...always,
        ...named(needs.inUse).slice(0, KEPT_IN_USE),
        ...(await strategy.pick(needs)),
      ];
      const offered = new Set([...new Set(wanted)].slice(0, room - 1));
      // What never changes comes first, and the rest in the catalogue's order, for prompt caches.
      const rest = direct.filter((tool) => offered.has(tool) && !always.has(tool));
      return {
        tools: [...always, ...(offered.size < direct.length ? [finder] : []), ...rest],
        delegates,
      };
    };
  });

  return {
    find: (tools, query) => search(layoutOf(tools).direct, query, { limit: FOUND_AT_ONCE }),
    select: (tools, messages) => selectFrom(tools)(messages),
    search: (tools, query, limit) => search(layoutOf(tools).all, query, { limit, patient: true }),
  };
}
