import {
  CalendarDays,
  ChartColumn,
  Inbox,
  type LucideIcon,
  ShieldCheck,
  Ticket,
  Upload,
  Users,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import type { Role } from "../../hr/people/employee.js";
import type { User } from "../lib/session.js";

export interface Screen {
  path: string;
  label: string;
  icon: LucideIcon;
  section: "You" | "Manage";
  roles: Role[];
  /** `id` is the path's second part, such as an open ticket. */
  view: ComponentType<{ id?: string }>;
}

const SCREENS: Screen[] = [
  {
    path: "/leave",
    label: "My leave",
    icon: CalendarDays,
    section: "You",
    roles: ["employee"],
    view: lazy(() => import("../screens/leave.js")),
  },
  {
    path: "/tickets",
    label: "My tickets",
    icon: Ticket,
    section: "You",
    roles: ["employee"],
    view: lazy(() => import("../screens/tickets.js")),
  },
  {
    path: "/team",
    label: "Team",
    icon: Users,
    section: "Manage",
    roles: ["manager", "hr"],
    view: lazy(() => import("../screens/team.js")),
  },
  {
    path: "/inbox",
    label: "Inbox",
    icon: Inbox,
    section: "Manage",
    roles: ["hr"],
    view: lazy(() => import("../screens/inbox.js")),
  },
  {
    path: "/cases",
    label: "Confidential",
    icon: ShieldCheck,
    section: "Manage",
    roles: ["handler"],
    view: lazy(() => import("../screens/cases.js")),
  },
  {
    path: "/import",
    label: "Import",
    icon: Upload,
    section: "Manage",
    roles: ["hr"],
    view: lazy(() => import("../screens/import.js")),
  },
  {
    path: "/dashboard",
    label: "Dashboard",
    icon: ChartColumn,
    section: "Manage",
    roles: ["hr"],
    view: lazy(() => import("../screens/dashboard.js")),
  },
];

/** Only what to show. The server checks the role again on every request. */
export function screensFor(user: User): Screen[] {
  return SCREENS.filter(({ roles }) => roles.some((role) => user.roles.includes(role)));
}
