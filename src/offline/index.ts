import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import { once } from "../common/async.js";
import { perCatalogue, perObject } from "../pipeline/catalogue.js";
import type { Tool } from "../pipeline/tool.js";
import type { Audience, Domain } from "./domain.js";
import type { Reach } from "./likeness.js";
import { createMatcher } from "./matcher.js";
import type { Predicted } from "./predict.js";
import type { Setting } from "./thread.js";

/** All that can be done with a question and no language model. */
export interface Offline {
  /** A chat model that already knows the audience's tools. */
  modelFor(audience: Audience): Promise<BaseChatModel>;
  /** The reads that the last message clearly needs. */
  predictReads(messages: readonly BaseMessage[], audience: Audience): Promise<Predicted[]>;
  /** The tool to offer for a message, whatever a model makes of it. */
  offerFor(text: string, audience: Audience): Promise<Tool | undefined>;
  /** The tools that a text may be about, best first, scored from 0 to 1. */
  rank(text: string, tools: readonly Tool[]): { tool: Tool; score: number }[];
}

// What reads messages needs LangChain, which `hrdesk tool` and `hrdesk mcp` never load.
const loadRespond = once(() => import("./respond.js"));
const loadPredict = once(() => import("./predict.js"));
const loadConcern = once(() => import("./concern.js"));

function memoized<Reading extends object>(
  read: (text: string) => Reading,
): (text: string) => Reading {
  const readings = new Map<string, Reading>();
  return (text) => {
    if (!readings.has(text)) readings.set(text, read(text));
    return readings.get(text)!;
  };
}

export function offlineFor(domain: Domain): Offline {
  const matcherFor = perCatalogue((tools) => createMatcher(domain, tools));

  function settingOf(audience: Audience, reach: Reach): Setting {
    const matcher = matcherFor(audience.tools);
    const { name } = audience.user;
    // To Priya, "Priya's balance" is her own.
    const own = [name, name.split(" ")[0]!].flatMap((said) => [`${said}'s`, `${said}’s`]);
    const inFirstPerson = (text: string): string =>
      own.reduce((rest, said) => rest.replaceAll(` ${said}`, " my"), text);
    return {
      ...audience,
      domain,
      match: memoized((text) => matcher.read(inFirstPerson(text), reach)),
      glance: memoized((text) => matcher.glance(inFirstPerson(text), reach)),
    };
  }
  // A turn's offer and its reads share one audience, and so one reading of each clause.
  const beforeModel = perObject((audience: Audience) => settingOf(audience, "examples"));

  return {
    async modelFor(audience) {
      const { OfflineChatModel } = await loadRespond();
      return new OfflineChatModel(settingOf(audience, "everything"));
    },
    async predictReads(messages, audience) {
      const { predictReads } = await loadPredict();
      return predictReads(beforeModel(audience), messages);
    },
    async offerFor(text, audience) {
      const { concernIn } = await loadConcern();
      return (await concernIn(beforeModel(audience), text))?.tool;
    },
    rank: (text, tools) =>
      matcherFor(tools)
        .glance(text, "everything")
        .candidates.flatMap(({ tool, score }) => (tool ? { tool, score } : [])),
  };
}
