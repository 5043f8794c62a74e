import type { Capability, Deps } from "../capability.js";
import { openLibrary } from "./library.js";
import { phrasebook } from "./phrasing.js";
import { policyStore } from "./store.js";
import { tables } from "./tables.js";
import { searchPolicies } from "./tools.js";

export const policies = {
  tables,
  examples: "policies/examples.txt",
  demo: () => import("./demo.js"),
  importers: { policies: () => import("./import/index.js") },
  open({ database, semantic }: Deps) {
    const library = openLibrary(policyStore(database));
    const search = searchPolicies(library, async (texts, question) =>
      (await semantic())?.(texts, question),
    );
    return { tools: [search], phrasebook: phrasebook(), library };
  },
} satisfies Capability;
