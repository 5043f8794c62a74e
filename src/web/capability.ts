import type { LucideIcon } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import type { Fields } from "../common/json.js";
import type { ToolOutputs } from "../hr/index.js";
import type { Role } from "../hr/people/employee.js";

/** All that the rest of the page knows of one folder here. capabilities.ts lists them. */
export interface Capability {
  screens?: Screen[];
  /** By tool: how its result is pictured in the chat. */
  cards?: { [Name in keyof ToolOutputs]?: ComponentType<ToolOutputs[Name]> };
  /** By tool: the links that stand under a finished answer. */
  links?: { [Name in keyof ToolOutputs]?: ComponentType<LinksProps<ToolOutputs[Name]>> };
  /** By tool: the form in which a write that waits in the chat can be corrected. */
  editors?: { [Name in keyof ToolOutputs]?: ComponentType<EditorProps> };
  /** Offered in an empty chat. */
  suggestions?: { icon: LucideIcon; question: string }[];
}

export interface LinksProps<Output> {
  /** All that the tool gave in one turn. */
  outputs: Output[];
  reply: string;
  /** What else the reply could take its words from: the question, and other tools' results. */
  elsewhere: string;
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
