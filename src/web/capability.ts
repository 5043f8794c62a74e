import type { LucideIcon } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import type { Fields } from "../common/json.js";
import type { ToolOutputs } from "../hr/index.js";
import type { Role } from "../hr/people/employee.js";

/** All that the rest of the page knows of one folder here. capabilities.ts lists them. */
export interface Capability {
  screens?: Screen[];
  /** By tool: how its result is shown in the chat, under the `reply` that was made of it. */
  cards?: { [Name in keyof ToolOutputs]?: ComponentType<ToolOutputs[Name] & { reply?: string }> };
  /** By tool: the form in which a write that waits in the chat can be corrected. */
  editors?: { [Name in keyof ToolOutputs]?: ComponentType<EditorProps> };
  /** Offered in an empty chat. */
  suggestions?: { icon: LucideIcon; question: string }[];
}

/** A form for one write's arguments. */
export interface EditorProps {
  /** What its fields start with. */
  args: Fields;
  onSubmit(args: Fields): unknown;
  /** Its buttons, and any error. */
  children: ReactNode;
}

/** A route, and its entry in the menu. */
export interface Screen {
  path: string;
  label: string;
  icon: LucideIcon;
  section: "You" | "Manage";
  roles: Role[];
  /** `id` is the path's second part, such as an open ticket. */
  view: ComponentType<{ id?: string }>;
}
