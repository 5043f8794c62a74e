import { Plus, Ticket } from "lucide-react";
import type { ReactNode } from "react";
import { useTalk } from "../shell/talk-to-a-person.js";
import { Page } from "../ui/layout.js";
import { Empty } from "../ui/states.js";
import { Desk, TicketList } from "./desk.js";

export default function MyTickets({ id }: { id?: string }): ReactNode {
  const place = { path: "/tickets", openId: id };
  const create = (
    <button type="button" className="button primary" onClick={useTalk()}>
      <Plus /> New ticket
    </button>
  );
  const none = (
    <Empty icon={Ticket} title="No tickets yet">
      When you need a person, raise one and follow it here.
    </Empty>
  );
  return (
    <Page title="My tickets" lead="What you have asked HR, and their replies." actions={create}>
      <Desk {...place}>
        <TicketList {...place} source="ownTickets" empty={none} />
        <TicketList {...place} source="ownCases" title="Confidential cases" />
      </Desk>
    </Page>
  );
}
