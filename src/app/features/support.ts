import type { CaseDesk } from "../../hr/cases/desk.js";
import {
  audienceOf,
  type CaseRecords,
  casesReadBy,
  findHandlers,
  type Handlers,
  idsOf,
  namesOf,
} from "../../hr/cases/readers.js";
import { whereElseToGo } from "../../hr/cases/settings.js";
import { grantStore } from "../../hr/cases/store.js";
import { caseTools } from "../../hr/cases/tools/cases.js";
import { preferenceStore } from "../../hr/people/preferences.js";
import { forgetPreference, getMyProfile, rememberPreference } from "../../hr/people/tools.js";
import type { Desk } from "../../hr/tickets/desk.js";
import { caseStore, ticketStore } from "../../hr/tickets/store.js";
import { inboxTools } from "../../hr/tickets/tools/inbox.js";
import { ownTicketTools } from "../../hr/tickets/tools/own-tickets.js";
import type { Tool } from "../../pipeline/tool.js";
import type { Core } from "../core.js";

export function supportTools(core: Core): Tool[] {
  const { database, config, people } = core;
  const tickets: Desk = {
    store: ticketStore(database, config.clock),
    noun: "ticket",
    isStaffOf: async (_ticket, user) => user.roles.includes("hr"),
    staffName: async () => "HR",
    listTool: "list_tickets",
  };
  const records = caseRecordsOf(core);
  const cases: CaseDesk = {
    ...records,
    noun: "case",
    isStaffOf: async (found, user) =>
      idsOf((await audienceOf(records, found)).readers).includes(user.id),
    staffName: async (found) => namesOf((await audienceOf(records, found)).readers) || "no handler",
    listTool: "get_cases",
    people,
    elsewhere: whereElseToGo(config.settings.confidential),
  };
  const preferences = preferenceStore(database);
  return [
    ...ownTicketTools(tickets),
    ...inboxTools(tickets),
    ...caseTools(cases),
    getMyProfile(people, preferences),
    rememberPreference(preferences),
    forgetPreference(preferences),
  ];
}

export function caseRecordsOf(core: Core): CaseRecords {
  return {
    store: caseStore(core.database, core.config.clock),
    grants: grantStore(core.database),
    handlers: async () => (await handlersOf(core)).active,
  };
}

/** The ids of other people's cases that someone may read today. `anonymous` ones hide their author. */
export function casesHandledBy(core: Core, personId: string): Promise<string[]> {
  return casesReadBy(caseRecordsOf(core), personId);
}

/** What a person asked to have remembered, by name. */
export async function preferencesOf(
  core: Core,
  employeeId: string,
): Promise<Record<string, string>> {
  return Object.fromEntries(await preferenceStore(core.database).of(employeeId));
}

/** What is wrong with the confidential route, in words for the operator. */
export async function handlerProblems(core: Core): Promise<string[]> {
  return (await handlersOf(core)).problems;
}

function handlersOf({ config, people }: Core): Promise<Handlers> {
  return findHandlers(config.settings.confidential.handlers, people);
}
