import type { Capability, Deps } from "../capability.js";
import { Desk } from "./desk.js";
import { phrasebook } from "./phrasing.js";
import { TicketStore } from "./store.js";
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
    const desk = new Desk(new TicketStore(database, config.clock));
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
