import { pacedMap } from "../../common/async.js";
import type { Database } from "../../db/database.js";
import type { SemanticScorer } from "../../search/embeddings.js";
import { embeddedTexts, entriesOf } from "./search/shelf.js";
import { audiences, documentsOf } from "./store.js";

/** Stores a vector for every statement that has none, so that no question finds them missing. */
export async function embedAhead(
  database: Database,
  semantic: SemanticScorer | undefined,
  onProgress?: (share: number) => void,
): Promise<void> {
  if (!semantic) return;
  const documents = await Promise.all(
    (await audiences(database)).map((audience) => documentsOf(database, audience)),
  );
  const entries = (await pacedMap(documents.flat(), entriesOf)).flat();
  const items = (await pacedMap(entries, embeddedTexts)).flat();
  await semantic.prepare(items, (done, total) => onProgress?.(done / total));
}
