import type { Capability, Deps } from "../capability.js";
import type { Desk } from "./desk.js";
import { phrasebook } from "./phrasing.js";
import { ticketStore } from "./store.js";
import { tables } from "./tables.js";
import { inboxTools } from "./tools/inbox.js";
import { ownTicketTools } from "./tools/own-tickets.js";

export const tickets = {
  tables,
  examples: "tickets/examples.txt",
  open({ config, database }: Deps) {
    const desk: Desk = {
      store: ticketStore(database, config.clock),
      noun: "ticket",
      isStaffOf: async (_ticket, user) => user.roles.includes("hr"),
      staffName: async () => "HR",
      listTool: "list_tickets",
    };
    return { tools: [...ownTicketTools(desk), ...inboxTools(desk)], phrasebook: phrasebook() };
  },
} satisfies Capability;
