import { ShieldCheck } from "lucide-react";
import { lazy } from "react";
import type { Capability } from "../capability.js";
import { TicketLinks } from "../tickets/index.js";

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
  links: {
    report_concern: ({ outputs }) => <TicketLinks ids={outputs.map((one) => one.case_id)} />,
  },
};
