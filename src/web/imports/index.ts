import { Upload } from "lucide-react";
import { lazy } from "react";
import type { Capability } from "../capability.js";

export const imports: Capability = {
  screens: [
    {
      path: "/import",
      label: "Import",
      icon: Upload,
      section: "Manage",
      roles: ["hr"],
      view: lazy(() => import("./import.js")),
    },
  ],
};
