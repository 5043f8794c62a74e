import { ChartColumn } from "lucide-react";
import { lazy } from "react";
import type { Capability } from "../capability.js";

export const insights: Capability = {
  screens: [
    {
      path: "/dashboard",
      label: "Dashboard",
      icon: ChartColumn,
      section: "Manage",
      roles: ["hr"],
      view: lazy(() => import("./dashboard.js")),
    },
  ],
};
