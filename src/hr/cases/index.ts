import type { Capability, Deps } from "../capability.js";
import { type CaseDesk, whereElseToGo } from "./desk.js";
import { phrasebook } from "./phrasing/index.js";
import {
  audienceOf,
  type CaseRecords,
  casesReadBy,
  findHandlers,
  type Handlers,
  idsOf,
  namesOf,
} from "./readers.js";
import { type ConfidentialSettings, confidentialSettings } from "./settings.js";
import { caseStore, grantStore } from "./store.js";
import { tables } from "./tables.js";
import { getCases, replyToCase } from "./tools/cases.js";
import { reportConcern } from "./tools/report-concern.js";
import { setCaseReaders } from "./tools/set-case-readers.js";

export const cases = {
  settings: { confidential: confidentialSettings },
  tables,
  examples: "cases/examples.txt",
  open({ config, database, people }: Deps<{ confidential: ConfidentialSettings }>) {
    const settings = config.settings.confidential;
    const handlers = (): Promise<Handlers> => findHandlers(settings.handlers, people);
    const records: CaseRecords = {
      store: caseStore(database, config.clock),
      grants: grantStore(database),
      handlers: async () => (await handlers()).active,
    };
    const desk: CaseDesk = {
      ...records,
      noun: "case",
      isStaffOf: async (found, user) =>
        idsOf((await audienceOf(records, found)).readers).includes(user.id),
      staffName: async (found) =>
        namesOf((await audienceOf(records, found)).readers) || "no handler",
      listTool: "get_cases",
      people,
      elsewhere: whereElseToGo(settings),
    };
    return {
      tools: [reportConcern, getCases, replyToCase, setCaseReaders].map((tool) => tool(desk)),
      phrasebook: phrasebook({ settings, people, handlers: records.handlers }),
      records,
      /** The ids of other people's cases that someone may read today. */
      readBy: (personId: string) => casesReadBy(records, personId),
      /** What is wrong with the confidential route, in words for the operator. */
      problems: async () => (await handlers()).problems,
    };
  },
} satisfies Capability;
