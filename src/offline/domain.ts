import type { Fields } from "../common/json.js";
import type { Caller, Filled, Phrasing, Tool, Utterance } from "../pipeline/tool.js";

/**
 * Maps each concept, named in capitals, to the comma-separated words and phrases that mean it.
 * Phrases under "" carry no meaning, plurals need no entry, and any figure stands for every figure.
 * Figures arrive as NUM, and numeric dates as DATE.
 */
export type Vocabulary = Readonly<Record<string, string>>;

/** The subject matter. The offline model has none of its own. */
export interface Domain {
  vocabulary: Vocabulary;
  /** By tool name or alias. */
  guides: Readonly<Record<string, Guide & Phrasing>>;
  examples: Readonly<Record<string, readonly string[]>>;
  talk: readonly Talk[];
  /** Questions that no guided tool should take, near misses above all. */
  offTopic: readonly string[];

  /** Said when nothing fits. */
  outOfScope: string;
  /** The open-ended search, tried when nothing else fits and it `covers` the question. */
  lookup?: {
    tool: string;
    /** Concepts that tie a question to the subject, however like the off-topic examples it is. */
    onTopic: RegExp;
    covers(text: string, user: Caller): Promise<boolean>;
  };
  /** The tool that passes a question to a person. */
  handOff?: {
    tool: string;
    /** Its argument for the conversation so far. */
    transcript: string;
    question: string;
    /** Matches a failure's hint that advises it. */
    advised: RegExp;
  };
  /** The text with the caller's own names for things put in the vocabulary's words, if it has any. */
  inCommonWords(text: string, user: Caller): Promise<string | undefined>;
  /** The first and last day of the period that a text names, as YYYY-MM-DD. */
  datesIn(text: string, user: Caller): Promise<string[]>;
}

export function guideOf(
  { guides }: Domain,
  { name, alias = name, examples }: Tool,
): Guide | undefined {
  // Another server's tool may share an alias with a guided one, but it has no examples.
  return examples && Object.hasOwn(guides, alias) ? guides[alias] : undefined;
}

export function isProse(domain: Domain, tool: Tool): boolean {
  return guideOf(domain, tool)?.prose ?? false;
}

/** The tool that takes the caller's words to a person in confidence. */
export function confidentialRoute(tools: readonly Tool[]): Tool | undefined {
  return tools.find(({ offer, sensitivity }) => offer && sensitivity === "confidential");
}

export function toolNamed(tools: readonly Tool[], name: string | undefined): Tool | undefined {
  return tools.find((tool) => tool.name === name);
}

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
  /** Said when the tool is proposed. */
  preface?: string;
  /** Whether a text that fits the tool's `offer` can mean nothing else. */
  isPlain?(text: string): boolean;
  /** A read that a language model usually wants beside this one. */
  companion?: { tool: string; when: RegExp };
  /** A tool to propose after a success. */
  next?: { tool: string; question: string; when(result: Fields): boolean };
  /** The tool that is meant instead straight after a confidential result, `unless` the text rules it out. */
  twin?: { tool: string; unless: RegExp };
  /**
   * The calls after the last line of the text edits them, or undefined if it says nothing of them.
   * Without this, the tool's `fill` reads all the lines again.
   */
  revise?(utterance: Utterance, draft: readonly Fields[]): Promise<Filled | undefined>;
  /** The one fact that was asked for. Undefined when the whole result is the answer. */
  answer?(result: Fields, utterance: Utterance): string | undefined;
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

/** Gives a tool that the domain knows its examples and its argument filler. */
export function withPhrasing(domain: Domain, tool: Tool): Tool {
  const name = tool.alias ?? tool.name;
  const examples = domain.examples[name];
  const { fill, offer } = domain.guides[name] ?? {};
  return { ...tool, ...(examples && { examples }), ...(fill && { fill }), ...(offer && { offer }) };
}

/** A request for one of these tools is turned down, unless another tool has taken its name. */
export function domainWithout(domain: Domain, names: readonly string[]): Domain {
  const guides = Object.entries(domain.guides);
  const refusals = guides
    .filter(([name]) => names.includes(name))
    .map(([name, guide]): Talk => ({
      ...guide,
      without: name,
      examples: domain.examples[name] ?? [],
      reply: () => "I cannot do that here.",
    }));
  return {
    ...domain,
    guides: Object.fromEntries(guides.filter(([name]) => !names.includes(name))),
    talk: [...domain.talk.filter(({ without = "" }) => !names.includes(without)), ...refusals],
  };
}

/** With no subject, each tool is known by its own examples or its description alone. */
export const PLAIN_DOMAIN: Domain = {
  vocabulary: {},
  guides: {},
  examples: {},
  talk: [],
  offTopic: [],
  outOfScope: "I did not find an answer to that.",
  inCommonWords: async () => undefined,
  datesIn: async (text) => text.match(/\b\d{4}-\d\d-\d\d\b/g) ?? [],
};

/** A caller and the tools that they may use. `tools` is the same array until the catalogue changes. */
export interface Audience {
  user: Caller;
  tools: readonly Tool[];
}
