import { Plus, Ticket } from "lucide-react";
import type { ReactNode } from "react";
import { useTalk } from "../shell/talk-to-a-person.js";
import { Button, Page } from "../ui/layout.js";
import { Empty } from "../ui/states.js";
import { Desk, TicketList } from "./desk.js";

export default function MyTickets({ id }: { id?: string }): ReactNode {
  const place = { path: "/tickets", openId: id };
  const create = (
    <Button className="primary" onClick={useTalk()}>
      <Plus /> New ticket
    </Button>
  );
  const none = (
    <Empty icon={Ticket} title="No tickets yet">
      When you need a person, raise one and follow it here.
    </Empty>
  );
  return (
    <Page title="My tickets" lead="What you have asked HR, and their replies." actions={create}>
      <Desk {...place}>
        <TicketList {...place} kind="tickets" whose="own" empty={none} />
        <TicketList {...place} kind="cases" whose="own" title="Confidential cases" />
      </Desk>
    </Page>
  );
}
