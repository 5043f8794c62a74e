import { once } from "../../common/async.js";
import type { Database } from "../../db/database.js";
import type { SearchDeps } from "./search/candidates.js";
import type { PolicyDocument } from "./policy.js";
import type { PolicyIndex } from "./search/policy-index.js";
import { documentsOf, policiesVersion } from "./store.js";

/** What applies in a country: its own policies, and those for everyone. */
export interface PolicyLibrary {
  applyingIn(country: string | undefined): Promise<PolicyDocument[]>;
  /** Undefined when no policy applies there. */
  indexFor(country: string | undefined): Promise<PolicyIndex | undefined>;
}

/**
 * Reads and indexes each passage once, however many countries it applies in: on first use, and
 * again after an import by any process.
 */
export function openLibrary(database: Database, deps: SearchDeps): PolicyLibrary {
  let kept: { version: string | undefined; edition: PolicyLibrary } | undefined;

  async function current(): Promise<PolicyLibrary> {
    const version = await policiesVersion(database);
    if (!kept || kept.version !== version) kept = { version, edition: editionOf(database, deps) };
    return kept.edition;
  }

  return {
    applyingIn: async (country) => (await current()).applyingIn(country),
    indexFor: async (country) => (await current()).indexFor(country),
  };
}

function editionOf(database: Database, deps: SearchDeps): PolicyLibrary {
  const audiences = (country: string | undefined): (string | null)[] =>
    country ? [null, country] : [null];
  const documentsFor = onceEach((audience: string | null) => documentsOf(database, audience));
  const shelfFor = onceEach(async (audience: string | null) => {
    const { shelfOf } = await import("./search/shelf.js");
    return shelfOf(await documentsFor(audience));
  });
  return {
    applyingIn: async (country) => (await Promise.all(audiences(country).map(documentsFor))).flat(),
    indexFor: onceEach(async (country: string | undefined) => {
      const { searchOver } = await import("./search/policy-index.js");
      const shelves = await Promise.all(audiences(country).map(shelfFor));
      return shelves.some(({ entries }) => entries.length > 0)
        ? searchOver(shelves, deps)
        : undefined;
    }),
  };
}

function onceEach<Key, Value>(make: (key: Key) => Promise<Value>): (key: Key) => Promise<Value> {
  const made = new Map<Key, () => Promise<Value>>();
  return (key) => {
    const value = made.get(key) ?? once(() => make(key));
    made.set(key, value);
    return value();
  };
}
