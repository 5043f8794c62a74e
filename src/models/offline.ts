import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import type { Fields } from "../runtime/result.js";
import type { Caller, Tool } from "../runtime/tool.js";

/** A caller and the tools that they may use. `tools` is the same array until the catalogue changes. */
export interface Audience {
  user: Caller;
  tools: readonly Tool[];
}

/** All that can be done with a question and no weights. */
export interface Offline {
  /** A chat model that already knows the audience's tools. */
  modelFor(audience: Audience): Promise<BaseChatModel>;
  /** The reads that the last message clearly needs. */
  predictReads(
    messages: readonly BaseMessage[],
    audience: Audience,
  ): Promise<{ name: string; args: Fields }[]>;
  /** The tools that a text may be about, best first, scored from 0 to 1. */
  rank(text: string, tools: readonly Tool[]): { tool: Tool; score: number }[];
}
