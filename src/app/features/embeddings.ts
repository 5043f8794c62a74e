import { findVectors, saveVectors } from "../../db/embeddings.js";
import type { SemanticScorer } from "../../search/embeddings.js";
import type { Core } from "../core.js";

const scorers = new WeakMap<Core, Promise<SemanticScorer | undefined>>();

/** Tool and policy search share one, so that a question is embedded once and an outage met once. */
export function semanticScorerOf(core: Core): Promise<SemanticScorer | undefined> {
  if (!scorers.has(core)) scorers.set(core, configuredScorer(core));
  return scorers.get(core)!;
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
  const { semanticScorer } = await import("../../search/embeddings.js");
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
