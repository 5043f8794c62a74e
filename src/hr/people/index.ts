import type { Capability, Deps } from "../capability.js";
import { preferenceStore } from "./preferences.js";
import { companySettings } from "./settings.js";
import { tables } from "./tables.js";
import { forgetPreference, getMyProfile, rememberPreference } from "./tools.js";

export const people = {
  settings: { company: companySettings },
  tables,
  demo: () => import("./demo.js"),
  open(deps: Deps) {
    const preferences = preferenceStore(deps.database);
    return {
      tools: [
        getMyProfile(deps.people, preferences),
        rememberPreference(preferences),
        forgetPreference(preferences),
      ],
    };
  },
} satisfies Capability;
