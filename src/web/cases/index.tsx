import { ShieldCheck } from "lucide-react";
import { lazy } from "react";
import type { Capability } from "../capability.js";
import { TicketLink } from "../tickets/index.js";

export const cases: Capability = {
  screens: [
    {
      path: "/cases",
      label: "Confidential",
      icon: ShieldCheck,
      section: "Manage",
      roles: ["handler"],
      view: lazy(() => import("./queue.js")),
    },
  ],
  cards: { report_concern: ({ case_id }) => <TicketLink id={case_id} /> },
};
