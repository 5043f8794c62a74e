import type { Tool } from "../runtime/tool.js";
import type { Needs } from "./conversation.js";

/** Picks the tools that a request calls for, the likeliest first. It is made once for a catalogue. */
export interface Strategy {
  pick(needs: Needs): Promise<readonly Tool[]>;
}

/** What the strategies work with, bound to one catalogue. */
export interface Finders {
  /** By the matcher, which knows tools from their examples. Best first, scored from 0 to 1. */
  rank(text: string): { tool: Tool; score: number }[];
  search(query: string, limit: number): Promise<Tool[]>;
}
