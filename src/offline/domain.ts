import type { Fields } from "../common/json.js";
import type { Caller, Filled, Phrasing, Tool, Utterance } from "../pipeline/tool.js";
import type { Router } from "./router/index.js";

/** The subject matter. The offline model has none of its own. */
export interface Domain {
  /** Its labels are tools' names, each perhaps with a `.variant`, the keys of `talk`, and `MOVES`. */
  router: Router;
  /** By tool name or alias. */
  guides: Readonly<Record<string, Guide & Phrasing>>;
  /** A few of each tool's examples, for tool search and until the router has learnt the tool. */
  examples: Readonly<Record<string, readonly string[]>>;
  /** By label. One under a tool's name is for callers who lack that tool. */
  talk: Readonly<Record<string, Talk>>;
  /** Said when nothing fits. */
  outOfScope: string;
  /** The open-ended search, tried when nothing else fits and it `covers` the question. */
  lookup?: { tool: string; covers(text: string, user: Caller): Promise<boolean> };
  /** The tool that passes a question to a person. */
  handOff?: {
    tool: string;
    /** Its argument for the conversation so far. */
    transcript: string;
    question: string;
    /** Matches a request that names this route, and not just a person. */
    named: RegExp;
    /** Matches a failure's hint that advises it. */
    advised: RegExp;
  };
  /** The text with the caller's own names or spellings put in common words, if it has any. */
  inCommonWords(text: string, user: Caller): Promise<string | undefined>;
  /** The first and last day of the period that a text names, as YYYY-MM-DD. */
  datesIn(text: string, user: Caller): Promise<string[]>;
}

/** The labels that mean the same whatever the subject. */
export const MOVES = [
  "agree",
  "follow_up",
  "more",
  "withdraw",
  "off_topic",
  "other_language",
] as const;
export type Move = (typeof MOVES)[number];

/** What the offline model may know of a tool beyond its examples. */
export interface Guide {
  /** Completes "I can …". */
  title: string;
  /** Its argument is the caller's own prose, which is not searched for further requests. */
  prose?: boolean;
  /** Its filler can tell the request from the story around it, so a read is given both. */
  readsStory?: boolean;
  /** "For June and July" is two calls. */
  perItem?: boolean;
  /** Said when the tool is proposed. */
  preface?: string;
  /** Said to those who ask for it when the operator has left it out. */
  ifLeftOut?: string;
  /** The tool that the same words mean from a caller who lacks this one. */
  otherwise?: string;
  /** What follows from each `[tool.variant]` of its examples. */
  variants?: Readonly<Record<string, Variant>>;
  /** A read that a language model usually wants beside this one. */
  companion?: { tool: string; when: RegExp };
  /** A tool to propose after a success. */
  next?: { tool: string; question: string; when(result: Fields): boolean };
  /** The tool that adds words to what this one has filed. */
  addedToBy?: string;
  /** The tools that change and undo what this one has done. */
  afterwards?: { change: string; undo: string };
  /** The tool that a follow-up to this one's result asks for instead. */
  leadsTo?(line: string): string | undefined;
  /** The tool that is meant in its place, given the tool whose result was shown last. */
  instead?(text: string, shown: Tool | undefined, user: Caller): string | undefined;
  /**
   * The calls after the last line of the text edits them, or undefined if it says nothing of them.
   * Without this, the tool's `fill` reads all the lines again.
   */
  revise?(utterance: Utterance, draft: readonly Fields[]): Promise<Filled | undefined>;
  /** The one fact that was asked for. Undefined when the whole result is the answer. */
  answer?(result: Fields, utterance: Utterance): string | undefined;
  /** Why the request must not be served. */
  refuse?(text: string, user: Caller): Promise<string | undefined>;
  /** Why the result would be about something else. It is said with the offer of a person. */
  cannotAnswer?(text: string, user: Caller): Promise<string | undefined>;
  /** Why the result may be about something else. It is said after the result. */
  caveat?(text: string, user: Caller): Promise<string | undefined>;
  /** Matches a question that `answer` can answer from the result, but its rendering does not. */
  needsWording?: RegExp;
}

export interface Variant {
  /** A read that is shown first. */
  alongside?: string;
  /** Arguments that the variant settles. */
  args?: Fields;
  /** It asks for a person, and leaves open by which route. */
  eitherRoute?: boolean;
}

/** Something that is answered in words alone. */
export interface Talk {
  reply(user: Caller): string;
  /** What the caller can ask for follows the reply. */
  listsAbilities?: boolean;
  /** It goes before anything else that is under way, and both ways to a person follow it. */
  urgent?: boolean;
  /** It is left unsaid when the message holds anything else. */
  pleasantry?: boolean;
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
  if (name === undefined) return undefined;
  return (
    tools.find((tool) => tool.name === name) ??
    tools.find((tool) => tool.examples && tool.alias === name)
  );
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
  const refusals = names.map((name): [string, Talk] => [
    name,
    { reply: () => domain.guides[name]?.ifLeftOut ?? "I cannot do that here." },
  ]);
  const guides = Object.entries(domain.guides).filter(([name]) => !names.includes(name));
  return {
    ...domain,
    guides: Object.fromEntries(guides),
    talk: { ...domain.talk, ...Object.fromEntries(refusals) },
  };
}

/** With no subject, each tool is known by its own examples or its description alone. */
export const PLAIN_DOMAIN: Domain = {
  router: { labels: () => [], glance: () => new Map(), read: async () => new Map() },
  guides: {},
  examples: {},
  talk: {},
  outOfScope: "I did not find an answer to that.",
  inCommonWords: async () => undefined,
  datesIn: async (text) => text.match(/\b\d{4}-\d\d-\d\d\b/g) ?? [],
};

/** A caller and the tools that they may use. `tools` is the same array until the catalogue changes. */
export interface Audience {
  user: Caller;
  tools: readonly Tool[];
}
