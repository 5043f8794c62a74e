import type { BaseMessage } from "@langchain/core/messages";
import type { Tool } from "../../runtime/tool.js";
import type { Audience, Offline } from "../offline.js";
import { OfflineChatModel } from "./chat-model.js";
import type { Domain } from "./domain.js";
import { createMatcher, type Matcher } from "./matcher.js";
import { predictReads } from "./predict.js";
import type { Scene } from "./scene.js";
import { readThread } from "./thread.js";

export function offlineFor(domain: Domain): Offline {
  const matchers = new WeakMap<readonly Tool[], Matcher>();

  function matcherFor(tools: readonly Tool[]): Matcher {
    const matcher = matchers.get(tools) ?? createMatcher(domain, tools);
    matchers.set(tools, matcher);
    return matcher;
  }

  function sceneOf(
    messages: readonly BaseMessage[],
    audience: Audience,
    by: Parameters<Matcher>[1],
  ): Scene {
    const match: Scene["match"] = (text) => matcherFor(audience.tools)(text, by);
    return { ...audience, domain, thread: readThread(messages), match };
  }

  return {
    modelFor: (audience) =>
      new OfflineChatModel((messages) => sceneOf(messages, audience, "everything")),
    predictReads: (messages, audience) => predictReads(sceneOf(messages, audience, "examples")),
    rank(text, tools) {
      const scores = new Map<Tool, number>();
      for (const { tool, score } of matcherFor(tools)(text, "everything").candidates)
        if (tool && score > 0 && !scores.has(tool)) scores.set(tool, score);
      return Array.from(scores, ([tool, score]) => ({ tool, score }));
    },
  };
}
