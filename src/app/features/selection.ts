import type { Offline } from "../../models/offline.js";
import { once } from "../../runtime/once.js";
import type { Caller, Tool } from "../../runtime/tool.js";
import { findTools } from "../../selection/find-tools.js";
import type { ToolSelector } from "../../selection/selector.js";
import type { SemanticScorer } from "../../selection/semantic.js";
import { findVectors, saveVectors } from "../../store/embeddings.js";
import type { Core } from "../core.js";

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
    const { buildSelector } = await import("../../selection/build-selector.js");
    const settings = { ...selection, alwaysOffer: [...LAST_RESORTS, ...selection.alwaysOffer] };
    return buildSelector({ settings, semantic: await configuredScorer(core), rank, finder });
  });
  return {
    ownTools: [finder],
    select: async (tools, messages) => (await load()).select(tools, messages),
    search: async (tools, query, limit) => (await load()).search(tools, query, limit),
  };
}

async function configuredScorer({
  config,
  database,
  log,
  onClose,
}: Core): Promise<SemanticScorer | undefined> {
  const { embeddings } = config.settings.selection;
  if (!embeddings) return undefined;
  const closing = new AbortController();
  onClose(() => closing.abort());
  const { semanticScorer } = await import("../../selection/semantic.js");
  return semanticScorer({
    endpoint: { ...embeddings, key: config.env.HRDESK_EMBEDDINGS_KEY },
    cache: {
      find: (ids) => findVectors(database, ids),
      save: (vectors) => saveVectors(database, vectors),
    },
    log,
    closed: closing.signal,
  });
}
