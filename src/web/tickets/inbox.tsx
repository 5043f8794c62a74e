import type { ReactNode } from "react";
import { Page } from "../ui/layout.js";
import { Queue } from "./desk.js";

export default function Inbox({ id }: { id?: string }): ReactNode {
  return (
    <Page title="Inbox" lead="Employees' tickets. Confidential cases never appear here.">
      <Queue kind="tickets" path="/inbox" openId={id} />
    </Page>
  );
}
