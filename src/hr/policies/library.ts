import { once } from "../../common/async.js";
import type { Policies, PolicyDocument } from "./policy.js";
import type { PolicyIndex } from "./policy-index.js";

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
export function openLibrary(policies: Policies): PolicyLibrary {
  let kept: { version: string | undefined; edition: PolicyLibrary } | undefined;

  async function current(): Promise<PolicyLibrary> {
    const version = await policies.version();
    if (!kept || kept.version !== version) kept = { version, edition: editionOf(policies) };
    return kept.edition;
  }

  return {
    applyingIn: async (country) => (await current()).applyingIn(country),
    indexFor: async (country) => (await current()).indexFor(country),
  };
}

function editionOf(policies: Policies): PolicyLibrary {
  const audiences = (country: string | undefined): (string | null)[] =>
    country ? [null, country] : [null];
  const documentsOf = onceEach(policies.of);
  const shelfFor = onceEach(async (audience: string | null) => {
    const { shelfOf } = await import("./policy-index.js");
    return shelfOf(await documentsOf(audience));
  });
  return {
    applyingIn: async (country) => (await Promise.all(audiences(country).map(documentsOf))).flat(),
    indexFor: onceEach(async (country: string | undefined) => {
      const { searchOver } = await import("./policy-index.js");
      const index = searchOver(await Promise.all(audiences(country).map(shelfFor)));
      return index.texts.length > 0 ? index : undefined;
    }),
  };
}

function onceEach<Key, Value>(make: (key: Key) => Promise<Value>): (key: Key) => Promise<Value> {
  const made = new Map<Key, () => Promise<Value>>();
  return (key) => {
    if (!made.has(key))
      made.set(
        key,
        once(() => make(key)),
      );
    return made.get(key)!();
  };
}
