import type { Capability, Deps } from "../capability.js";
import { openLibrary } from "./library.js";
import { phrasebook } from "./phrasing.js";
import { tables } from "./tables.js";
import { searchPolicies } from "./tools.js";

export const policies = {
  tables,
  examples: "policies/examples.txt",
  demo: () => import("./demo.js"),
  importers: { policies: () => import("./import/index.js") },
  open(deps: Deps) {
    const { database, semantic } = deps;
    const library = openLibrary(database, { semantic });
    return {
      tools: [searchPolicies(library)],
      phrasebook: phrasebook(deps),
      library,
      embedAhead: async () =>
        (await import("./embed-ahead.js")).embedAhead(database, await semantic()),
    };
  },
} satisfies Capability;
