import type { Capability, Deps } from "../capability.js";
import { CaseDesk } from "./desk.js";
import { phrasebook } from "./phrasing/index.js";
import { findHandlers } from "./readers.js";
import { type ConfidentialSettings, confidentialSettings } from "./settings.js";
import { tables } from "./tables.js";
import { getCases, replyToCase } from "./tools/cases.js";
import { reportConcern } from "./tools/report-concern.js";
import { setCaseReaders } from "./tools/set-case-readers.js";

export const cases = {
  settings: { confidential: confidentialSettings },
  tables,
  examples: "cases/examples.txt",
  open(deps: Deps<{ confidential: ConfidentialSettings }>) {
    const desk = new CaseDesk(deps);
    return {
      tools: [reportConcern, getCases, replyToCase, setCaseReaders].map((tool) => tool(desk)),
      phrasebook: phrasebook(desk),
      /** The ids of other people's cases that someone may read today. */
      readBy: (personId: string) => desk.casesReadBy(personId),
      /** What is wrong with the confidential route, in words for the operator. */
      problems: async () => (await findHandlers(desk.settings.handlers, deps.people)).problems,
    };
  },
} satisfies Capability;
