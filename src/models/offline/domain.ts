import type { Caller, Tool } from "../../runtime/tool.js";

/**
 * Maps each concept, named in capitals, to the comma-separated words and phrases that mean it.
 * Phrases under "" carry no meaning. Figures arrive as NUM, and numeric dates as DATE.
 */
export type Vocabulary = Readonly<Record<string, string>>;

/** What the matcher and planner may know of a tool beyond its examples. */
export interface Guide {
  /** Completes "I can …". */
  title: string;
  /** Tested on the text in concepts: the tool is out of the question unless this matches. */
  needs: RegExp;
  /** The tool is out of the question when this matches. */
  never?: RegExp;
  /** Settles the matter, however many unfamiliar words follow. */
  command?: RegExp;
  /** Its argument is the caller's own prose, which is not searched for further requests. */
  prose?: boolean;
  /** "For June and July" is two calls. */
  perItem?: boolean;
  /** Said when the tool is proposed because its `offer` fits. */
  preface?: string;
  /** A read that a language model usually wants beside this one. */
  companion?: { tool: string; when: RegExp };
  /** A tool to propose after a success. */
  next?: { tool: string; question: string };
  /** Why the request must not be served. */
  refuse?(text: string, user: Caller): Promise<string | undefined>;
}

/** Something that is answered in words alone. */
export interface Talk extends Pick<Guide, "needs" | "never" | "command"> {
  examples: readonly string[];
  /** It applies only to callers who lack this tool. */
  without?: string;
  reply(user: Caller): string;
  /** What the caller can ask for follows the reply. */
  listsAbilities?: boolean;
  /** It is left unsaid when the message holds anything else. */
  pleasantry?: boolean;
}

/** The subject matter. The offline model has none of its own. */
export interface Domain {
  vocabulary: Vocabulary;
  /** By tool name or alias. */
  guides: Readonly<Record<string, Guide>>;
  talk: readonly Talk[];
  /** Questions that no guided tool should take, near misses above all. */
  offTopic: readonly string[];
  /** Tools that only a language model has a use for. */
  ignored: readonly string[];
  /** Said when nothing fits. */
  outOfScope: string;
  /** The open-ended search, tried when nothing else fits and it `covers` the question. */
  lookup: { tool: string; covers(text: string, user: Caller): Promise<boolean> };
  /** The tool that passes a question to a person, and its argument for the conversation so far. */
  handOff: { tool: string; transcript: string; question: string };
  /** The first and last day of each period that a text names, as YYYY-MM-DD. */
  datesIn(text: string, user: Caller): Promise<string[]>;
}

export function guideOf({ guides }: Domain, { name, alias = name }: Tool): Guide | undefined {
  return Object.hasOwn(guides, name) ? guides[name] : guides[alias];
}

export function toolNamed(tools: readonly Tool[], name: string): Tool | undefined {
  return tools.find((tool) => tool.name === name);
}
