import type { Capability, Deps } from "../capability.js";
import { onlyOwnRecord, refuseOthers } from "./others.js";
import { phrasebook } from "./phrasing.js";
import { companySettings } from "./settings.js";
import { tables } from "./tables.js";
import { forgetPreference, getMyProfile, rememberPreference } from "./tools.js";

export const people = {
  settings: { company: companySettings },
  tables,
  examples: "people/examples.txt",
  demo: () => import("./demo.js"),
  importers: { employees: () => import("./import/index.js") },
  open(deps: Deps) {
    return {
      tools: [getMyProfile, rememberPreference, forgetPreference].map((tool) => tool(deps)),
      phrasebook: phrasebook(refuseOthers(deps), onlyOwnRecord(deps)),
    };
  },
} satisfies Capability;
