import type { ReactNode } from "react";
import { Queue } from "../tickets/desk.js";
import { Page } from "../ui/layout.js";

export default function Cases({ id }: { id?: string }): ReactNode {
  return (
    <Page
      title="Confidential cases"
      lead="The cases that were sent or passed on to you. Each has its own readers."
    >
      <Queue kind="cases" path="/cases" openId={id} />
    </Page>
  );
}
