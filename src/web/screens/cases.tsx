import type { ReactNode } from "react";
import { Queue } from "../tickets/desk.js";
import { Page } from "../ui/layout.js";

export default function Cases({ id }: { id?: string }): ReactNode {
  return (
    <Page title="Confidential cases" lead="Seen only by their author and the named case handlers.">
      <Queue source="caseQueue" path="/cases" openId={id} />
    </Page>
  );
}
