import { once } from "../../runtime/once.js";
import type { PolicyIndex } from "./policy-index.js";
import type { Policies } from "./policy.js";

/** The index for a country, or undefined when no policy applies there. */
export type PolicyLibrary = (country: string | undefined) => Promise<PolicyIndex | undefined>;

/** Indexes each country's policies on first use, and again after an import by any process. */
export function openLibrary(policies: Policies): PolicyLibrary {
  const kept = new Map<
    string | undefined,
    { version?: string; index: () => ReturnType<PolicyLibrary> }
  >();

  async function build(country: string | undefined): ReturnType<PolicyLibrary> {
    const documents = await policies.applyingIn(country);
    const { indexPolicies } = await import("./policy-index.js");
    return documents.length > 0 ? indexPolicies(documents) : undefined;
  }

  return async (country) => {
    const version = await policies.version();
    let current = kept.get(country);
    if (!current || current.version !== version) {
      current = { version, index: once(() => build(country)) };
      kept.set(country, current);
    }
    return current.index();
  };
}
