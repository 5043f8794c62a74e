import { findHandlers, type Handlers } from "../../hr/tickets/handlers.js";
import type { Tool } from "../../runtime/tool.js";
import { preferenceStore } from "../../store/preferences.js";
import { caseStore, ticketStore } from "../../store/tickets.js";
import { getMyProfile } from "../../tools/profile/get-my-profile.js";
import { forgetPreference, rememberPreference } from "../../tools/profile/preferences.js";
import { type CaseDesk, caseTools } from "../../tools/tickets/cases.js";
import type { Desk } from "../../tools/tickets/desk.js";
import { inboxTools } from "../../tools/tickets/inbox.js";
import { ownTicketTools } from "../../tools/tickets/own-tickets.js";
import type { Core } from "../core.js";

export function supportTools(core: Core): Tool[] {
  const { database, config, people } = core;
  const tickets: Desk = {
    store: ticketStore(database, config.clock),
    noun: "ticket",
    staffRole: "hr",
    staffName: "HR",
    listTool: "list_tickets",
  };
  const cases: CaseDesk = {
    store: caseStore(database, config.clock),
    noun: "case",
    staffRole: "handler",
    staffName: "the case handlers",
    listTool: "get_cases",
    handlers: () => handlersOf(core),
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
