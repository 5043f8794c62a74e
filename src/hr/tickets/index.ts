import type { Capability, Deps } from "../capability.js";
import type { Desk } from "./desk.js";
import { phrasebook } from "./phrasing.js";
import { ticketStore } from "./store.js";
import { tables } from "./tables.js";
import {
  answerTicket,
  closeTicket,
  getTicket,
  listTicketQueue,
  listTickets,
  raiseTicket,
  replyToTicket,
} from "./tools.js";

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
    const tools = [
      raiseTicket,
      listTickets,
      getTicket,
      replyToTicket,
      listTicketQueue,
      answerTicket,
      closeTicket,
    ];
    return { tools: tools.map((tool) => tool(desk)), phrasebook: phrasebook() };
  },
} satisfies Capability;
