import type { BaseMessage } from "@langchain/core/messages";
import type { Tool } from "../runtime/tool.js";

/** A group of tools behind a sub-agent. The model reaches it by calling `name` with a task. */
export interface Delegate {
  name: string;
  description: string;
  tools: readonly Tool[];
}

export interface Selection {
  /** In a stable order, so that providers' prompt caches hit. */
  tools: readonly Tool[];
  delegates?: readonly Delegate[];
}

export interface ToolSelector {
  /** What to offer in one model request. `tools` is the same array until the catalogue changes. */
  select(tools: readonly Tool[], messages: readonly BaseMessage[]): Promise<Selection>;
  /** Best first. */
  search(tools: readonly Tool[], query: string, limit: number): Promise<Tool[]>;
  /** Tools that selection itself needs, such as `find_tools`. They join the catalogue. */
  readonly ownTools: readonly Tool[];
}
