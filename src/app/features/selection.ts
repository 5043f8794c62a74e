import { once } from "../../common/async.js";
import type { Offline } from "../../offline/index.js";
import type { Caller, Tool } from "../../pipeline/tool.js";
import { findTools, type ToolSelector } from "../../search/selector.js";
import type { Core } from "../core.js";
import { semanticScorerOf } from "./embeddings.js";

/** The system prompt and tools' hints send the model to these, whatever the question was. */
const LAST_RESORTS = ["search_policies", "raise_ticket", "report_concern"];

export function createSelector(
  core: Core,
  toolsFor: (user: Caller) => Promise<readonly Tool[]>,
  rank: Offline["rank"],
): ToolSelector {
  const { selection } = core.config.settings;
  const finder: Tool = findTools(async (user, query) =>
    (await load()).find(await toolsFor(user), query),
  );
  // A process that only calls tools never needs selection, which loads LangChain.
  const load = once(async () => {
    const { buildSelector } = await import("../../search/select-tools.js");
    const settings = { ...selection, alwaysOffer: [...LAST_RESORTS, ...selection.alwaysOffer] };
    return buildSelector({ settings, semantic: await semanticScorerOf(core), rank, finder });
  });
  return {
    ownTools: [finder],
    select: async (tools, messages) => (await load()).select(tools, messages),
    search: async (tools, query, limit) => (await load()).search(tools, query, limit),
  };
}
