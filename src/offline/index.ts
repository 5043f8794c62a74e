import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import type { Fields } from "../common/json.js";
import type { Tool } from "../pipeline/tool.js";
import type { Audience, Domain } from "./domain.js";
import { createMatcher, type Matcher } from "./matcher.js";
import type { Setting } from "./thread.js";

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

export function offlineFor(domain: Domain): Offline {
  const matchers = new WeakMap<readonly Tool[], Matcher>();

  function matcherFor(tools: readonly Tool[]): Matcher {
    const matcher = matchers.get(tools) ?? createMatcher(domain, tools);
    matchers.set(tools, matcher);
    return matcher;
  }

  function settingOf(audience: Audience, by: Parameters<Matcher>[1]): Setting {
    return { ...audience, domain, match: (text) => matcherFor(audience.tools)(text, by) };
  }

  // What reads messages needs LangChain, which `hrdesk tool` and `hrdesk mcp` never load.
  return {
    async modelFor(audience) {
      const { OfflineChatModel } = await import("./respond.js");
      return new OfflineChatModel(settingOf(audience, "everything"));
    },
    async predictReads(messages, audience) {
      const { predictReads } = await import("./understand.js");
      return predictReads(settingOf(audience, "examples"), messages);
    },
    rank(text, tools) {
      const scores = new Map<Tool, number>();
      for (const { tool, score } of matcherFor(tools)(text, "everything").candidates)
        if (tool && score > 0 && !scores.has(tool)) scores.set(tool, score);
      return Array.from(scores, ([tool, score]) => ({ tool, score }));
    },
  };
}
